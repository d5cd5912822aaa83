// All of `prove` against Stryker on the same changed lines, and on a diff ten times as large.
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { scriptedProject } from '../support/scripted';
import { report, time } from './clock';

const TOOLS = resolve('.components/stryker');
const PACKAGES = ['@stryker-mutator/core@9.6.1', '@stryker-mutator/mocha-runner@9.6.1', 'mocha@11'];
const MOCHA = `node ${join(TOOLS, 'node_modules/mocha/bin/mocha.js')}`;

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
  const taken = await time(async () => (lines = (await project.json(['prove'])).unproved.map(({ line }) => line)));
  return { ...taken, lines };
}

async function stryker({ cwd, repo }, testRunner) {
  const settings = { testRunner, commandRunner: { command: MOCHA }, mutate: ['src/prices.js'], reporters: ['json'] };
  repo.write({ 'stryker.conf.json': JSON.stringify(settings) });
  const taken = await time(() => execa(join(TOOLS, 'node_modules/.bin/stryker'), ['run'], { cwd }));
  const { mutants } = JSON.parse(readFileSync(join(cwd, 'reports/mutation/mutation.json'), 'utf8')).files[
    'src/prices.js'
  ];
  const survivors = mutants.filter(({ status }) => ['Survived', 'NoCoverage'].includes(status));
  return { ...taken, lines: [...new Set(survivors.map(({ location }) => location.start.line))] };
}

export async function run() {
  if (!existsSync(TOOLS))
    await execa('npm', ['install', '--prefix', TOOLS, '--no-save', '--ignore-scripts', ...PACKAGES]);
  const project = projectWith(1);
  const ours = await prove(project);
  symlinkSync(join(TOOLS, 'node_modules'), join(project.cwd, 'node_modules'));
  const plugin = await stryker(project, 'mocha');
  report("`prove` against Stryker's mocha plugin", ours, plugin, 1);
  report("`prove` against Stryker's command runner", ours, await stryker(project, 'command'), 0.5);
  const found = plugin.lines.filter((line) => ours.lines.includes(line));
  console.log(
    `Lines with a survivor of Stryker's that it reports: ${found.length} of ${plugin.lines.length} (target: 80%)`,
  );
  report('Ten times the diff', await prove(projectWith(10)), ours, 12);
}
