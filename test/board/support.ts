import assert from 'node:assert/strict';
import { requestsSchema } from '../../server/src/record/board';

/** A triage turn of the scripted agent. Each entry is an id, its votes and its duplicates. */
export const shortlist = (...entries) =>
  JSON.stringify({
    shortlist: entries.map(([id, votes, ...duplicates], index) => ({
      id,
      votes,
      duplicates,
      score: 90 - index,
      fit: 'high',
      additive: 'likely',
      reasons: [`Many want ${id}.`],
    })),
  });

export async function rowsOf(project) {
  const { stdout, stderr, exitCode } = await project.cli(['requests', '--json']);
  assert.equal(exitCode, 0, stderr);
  return Object.fromEntries(requestsSchema.parse(JSON.parse(stdout)).map((row) => [row.id, row]));
}

export const statesOf = async (project) =>
  Object.fromEntries(Object.values(await rowsOf(project)).map(({ id, state }) => [id, state]));

export async function succeeds(project, ...args) {
  const { stdout, stderr, exitCode } = await project.cli(args);
  assert.equal(exitCode, 0, stdout + stderr);
  return stdout;
}

export async function refuses(project, args, pattern, options) {
  const { stdout, stderr, exitCode } = await project.cli(args, options);
  assert.equal(exitCode, 2, stdout + stderr);
  assert.match(stderr, pattern);
}
