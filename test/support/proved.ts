import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { scriptedProject } from './scripted';

export const RUNNERS = {
  mocha: resolve('node_modules/.bin/mocha'),
  jest: resolve('.components/runners/node_modules/.bin/jest'),
  vitest: `${resolve('.components/runners/node_modules/.bin/vitest')} run --globals`,
  vitest4: `${resolve('.components/vitest-4/node_modules/.bin/vitest')} run --globals`,
};

export const IN_SANDBOX = { sandbox: true, allow: { read: [resolve('node_modules')] } };

/** The proof of a change on a branch. `labels` are the commands that it started. */
export async function proofOfChange(tests, files, change, config = {}) {
  const before = { 'package.json': '{}', 'test/greet.test.js': "it('loads', () => {});\n", ...files };
  const project = scriptedProject({ files: before, config: { tests, budget: { mutants_seconds: 240 }, ...config } });
  project.repo.git('switch', '-qc', 'change');
  project.repo.commit(change);
  async function prove() {
    const result = await project.json(['prove']);
    const logs = readdirSync(join(result.record, 'evidence')).filter((name) => name.endsWith('.log'));
    const read = (pattern) =>
      logs
        .filter((name) => pattern.test(name))
        .map((name) => readFileSync(join(result.record, 'evidence', name), 'utf8'));
    return { ...result, labels: logs.map((name) => name.replace(/^\d+-|\.log$/g, '')), read, again: prove };
  }
  return prove();
}

/** A proof that is clear, and judged every fault. `jobs` are the commands that were given faults. */
export async function proved(tests, change, { files = {}, config = {} } = {}) {
  const proof = await proofOfChange(tests, files, change, config);
  assert.deepEqual([proof.status, proof.not_judged.filter((why) => /fault/.test(why))], ['clear', []], proof.stderr);
  const jobs = proof.labels.filter((label) => /^(mutant|reach)-/.test(label));
  return { ...proof, jobs, output: proof.read(/-(mutant|reach)-/).join('') };
}
