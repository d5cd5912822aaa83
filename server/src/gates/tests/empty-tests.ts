// Files with which a runner collects its tests and runs their hooks, which may add or skip tests, but not their bodies.
import type { Overlay } from '../../engine/ports';

export const EMPTY_TESTS = './.lineclear-empty-tests.cjs';

const overlayOf = (text: string): Overlay => new Map([[EMPTY_TESTS.slice('./'.length), text]]);

/** A plugin. A test that may skip itself keeps its body. */
export const FOR_MOCHA = overlayOf(`exports.mochaHooks = {
  beforeEach() {
    if (!this.currentTest.body.includes('.skip(')) Object.assign(this.currentTest, { fn() {}, async: 0 });
  },
};`);

/** For Node to load first. Another setting of jest's would keep later commands from using what this one has transformed. */
export const FOR_JEST = overlayOf(`const Module = require('module');
const load = Module._load;
Module._load = function (name, ...more) {
  const loaded = load.call(this, name, ...more);
  if (!/jest-circus.(build.)?runner\\.js$/.test(name)) return loaded;
  return async (globalConfig, config, environment, ...rest) => {
    const own = environment.handleTestEvent;
    environment.handleTestEvent = (event, state) => {
      if (event.name === 'add_test') state.currentDescribeBlock.children.at(-1).fn = () => {};
      return own && own.call(environment, event, state);
    };
    const result = await (loaded.default || loaded)(globalConfig, config, environment, ...rest);
    // Snapshots that no test has used would fail the command.
    Object.assign(result.snapshot, { unchecked: 0, uncheckedKeys: [] });
    return result;
  };
};`);
