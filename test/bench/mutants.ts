// All of `prove` against Stryker on the same changed lines, and on a diff ten times as large.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { scriptedProject } from '../support/scripted';
import { report, time } from './clock';
import { installStryker, stryker, STRYKER_MODULES } from './stryker';

const MOCHA = `node ${join(STRYKER_MODULES, 'mocha/bin/mocha.js')}`;

const source = (number) => `exports.price${number} = (count, code) => {
  if (count >= 10 && code.trim() === 'bulk') return count * 4;
  return count * 5;
};
`;
/** It never tries the limit itself. */
const test = (number) => `it('prices ${number}', () => {
  const price = require('../src/prices').price${number};
  require('node:assert').deepEqual([price(20, 'bulk'), price(20, ''), price(2, 'bulk')], [80, 100, 10]);
});
`;

/** A project whose last commit adds this many functions, each with its test. */
function projectWith(functions) {
  const config = { tests: MOCHA, budget: { mutants_seconds: 1800 } };
  const files = {
    '.gitignore': 'node_modules\n',
    'test/greet.test.js': "it('loads', () => require('../src/greet'));\n",
  };
  const project = scriptedProject({ config, files });
  const each = (text) => Array.from({ length: functions }, (_, number) => text(number)).join('');
  project.repo.git('switch', '-qc', 'change');
  project.repo.commit({ 'src/prices.js': each(source), 'test/prices.test.js': each(test) });
  return project;
}

async function prove(project) {
  let lines;
  const taken = await time(
    async () => (lines = (await project.json(['prove'])).unproved.map(({ file, line }) => `${file}:${line}`)),
  );
  return { ...taken, lines };
}

const baseline = ({ cwd }, testRunner) =>
  stryker(cwd, { testRunner, commandRunner: { command: MOCHA }, mutate: ['src/prices.js'] });

export async function run() {
  await installStryker();
  const project = projectWith(1);
  const ours = await prove(project);
  symlinkSync(STRYKER_MODULES, join(project.cwd, 'node_modules'));
  const plugin = await baseline(project, 'mocha');
  report("`prove` against Stryker's mocha plugin", ours, plugin, 1);
  report("`prove` against Stryker's command runner", ours, await baseline(project, 'command'), 0.5);
  const theirs = Object.keys(plugin.survivors);
  const found = theirs.filter((line) => ours.lines.includes(line));
  console.log(`Lines with a survivor of Stryker's that it reports: ${found.length} of ${theirs.length} (target: 80%)`);
  report('Ten times the diff', await prove(projectWith(10)), ours, 12);
}
