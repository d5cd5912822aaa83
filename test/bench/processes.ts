import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { tempFolder } from '../support/repo';
import { median, time } from './clock';

const ROUNDS = Number(process.env.LINECLEAR_BENCH_ROUNDS ?? 5);

/** Median times of whole processes. The commands take turns, so that a busy moment falls on all of them. */
export async function medians(commands, variables = {}) {
  const env = { PATH: process.env.PATH, HOME: tempFolder('home'), ...variables };
  const times = commands.map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, { args, cwd, exits = [0] }] of commands.entries()) {
      const taken = await time(() => {
        const { status } = spawnSync(process.execPath, args, { cwd, env, stdio: 'ignore' });
        assert.ok(exits.includes(status), `${args.join(' ')} exited with ${status}.`);
      });
      if (round > 0) times[index].push(taken);
    }
  }
  return times.map(median);
}
