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

/** A test runner around jest's own. */
export const FOR_JEST = overlayOf(`const circus = require.main.require('jest-circus/runner');
module.exports = (globalConfig, config, environment, ...rest) => {
  const own = environment.handleTestEvent;
  environment.handleTestEvent = (event, state) => {
    if (event.name === 'add_test') state.currentDescribeBlock.children.at(-1).fn = () => {};
    return own && own.call(environment, event, state);
  };
  return (circus.default || circus)(globalConfig, config, environment, ...rest);
};`);
