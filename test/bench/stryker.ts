// Stryker, as the baseline of the gate `mutants`.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { tempFolder } from '../support/repo';
import { timeProgram } from './clock';

export const STRYKER_MODULES = resolve('.components/stryker/node_modules');
const PARTS = ['core', 'mocha-runner', 'jest-runner', 'vitest-runner'].map((name) => `@stryker-mutator/${name}`);

export async function installStryker() {
  if (PARTS.every((part) => existsSync(join(STRYKER_MODULES, part)))) return;
  const packages = [...PARTS.map((part) => `${part}@9.6.1`), 'mocha@11', 'typescript@5'];
  await execa('npm', [
    'install',
    '--prefix',
    join(STRYKER_MODULES, '..'),
    '--no-save',
    '--ignore-scripts',
    ...packages,
  ]);
}

/** Times one run, and gives each `file:line` where a mutant survived or was never run, with those mutants. */
export async function stryker(cwd, settings) {
  const folder = tempFolder('stryker');
  const [config, fileName] = [join(folder, 'stryker.json'), join(folder, 'report.json')];
  writeFileSync(config, JSON.stringify({ reporters: ['json'], jsonReporter: { fileName }, ...settings }));
  const env = { PATH: `${join(cwd, 'node_modules/.bin')}:${process.env.PATH}`, HOME: folder };
  const { wall, cpu } = await timeProgram([join(STRYKER_MODULES, '.bin/stryker'), 'run', config], {
    cwd,
    env,
    extendEnv: false,
  });
  const survivors = {};
  for (const [file, { mutants }] of Object.entries(JSON.parse(readFileSync(fileName, 'utf8')).files))
    for (const { status, location, mutatorName, replacement } of mutants)
      if (['Survived', 'NoCoverage'].includes(status))
        (survivors[`${file}:${location.start.line}`] ??= []).push(`${mutatorName}: ${replacement}`);
  return { wall, cpu, survivors };
}
