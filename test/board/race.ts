import assert from 'node:assert/strict';
import { once } from 'node:events';
import { join } from 'node:path';
import { build } from 'esbuild';
import { execa } from 'execa';
import { openBackend } from '../../server/src/app/board/backend';
import { Board } from '../../server/src/adapters/boards/board';
import { HumanBoardActions } from '../../server/src/adapters/boards/human-actions';
import { loadConfig } from '../../server/src/lint/project';
import { tempFolder } from '../support/repo';

const RUNNER = `
import { text } from 'node:stream/consumers';
import { openBackend } from './server/src/app/board/backend';
import { Board } from './server/src/adapters/boards/board';
const board = new Board(await openBackend(process.cwd(), process.cwd(), JSON.parse(process.argv[2])));
console.log('ready');
await text(process.stdin);
for (let id; (id = await board.claimNext({ claim: String(process.pid), reason: 'A race.' })); ) console.log(id);`;

/** Does something with a project's board in this process, with the variables that its commands get. */
export async function withBoard({ cwd, home, env = {} }, use) {
  const before = process.env;
  process.env = { ...before, LINECLEAR_HOME: home, ...env };
  try {
    const { config } = await loadConfig(cwd);
    const backend = await openBackend(cwd, cwd, config);
    return await use({ board: new Board(backend), humanActions: new HumanBoardActions(backend), config });
  } finally {
    process.env = before;
  }
}

/** Queues the ids, the last as the best, and has eight processes claim until none is left. */
export function race(project, ids) {
  return withBoard(project, async ({ board, humanActions, config }) => {
    const rankOf = (id) => ids.length - ids.indexOf(id);
    const unpicked = ids.values();
    const picker = async () => {
      for (const id of unpicked) await humanActions.move(id, 'pick', { title: id, rank: rankOf(id) });
    };
    await humanActions.move(unpicked.next().value, 'pick', { title: 'First', rank: ids.length });
    await Promise.all([picker(), picker()]);

    const outfile = join(tempFolder('runner'), 'runner.mjs');
    const js =
      "import { createRequire as nodeRequire } from 'node:module'; const require = nodeRequire(import.meta.url);";
    const stdin = { contents: RUNNER, resolveDir: process.cwd() };
    // As in scripts/build.js: no bundler can follow this library's main file.
    const alias = { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' };
    await build({ stdin, outfile, alias, bundle: true, platform: 'node', format: 'esm', banner: { js } });
    const env = { PATH: process.env.PATH, HOME: project.home, LINECLEAR_HOME: project.home, ...project.env };
    const runners = Array.from({ length: 8 }, () =>
      execa(process.execPath, [outfile, JSON.stringify(config)], { cwd: project.cwd, env, extendEnv: false }),
    );
    await Promise.all(runners.map((runner) => Promise.race([runner, once(runner.stdout, 'data')])));
    for (const runner of runners) runner.stdin.end();
    const won = (await Promise.all(runners)).map(({ stdout }) => stdout.split('\n').slice(1));

    assert.deepEqual(won.flat().sort(), ids.toSorted());
    assert.ok(won.filter(({ length }) => length > 0).length > 1, 'one runner took all, so nothing raced');
    const standings = await board.statuses();
    won.forEach((own, index) => {
      assert.deepEqual(
        own,
        own.toSorted((one, other) => rankOf(one) - rankOf(other)),
      );
      for (const id of own) assert.equal(standings.get(id).claim, String(runners[index].pid));
    });
  });
}
