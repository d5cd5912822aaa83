import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { RunStore } from '../../client/src/store';
import { runRow } from '../../client/src/views/run-row';
import { runsFolder } from '../../server/src/record/home';
import { readEvents, writeEvent } from '../../server/src/record/log';
import { listRecords } from '../../server/src/record/runs';
import { lineclear } from '../support/cli';
import { started, writeRecord } from '../support/records';
import { tempFolder } from '../support/repo';

const MANY = Number(process.env.LINECLEAR_BENCH_RUNS ?? 1000);
const ROUNDS = 15;

const median = (times) => times.sort((one, other) => one - other)[Math.floor(times.length / 2)];

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** All that the extension does before it hands VS Code the first rows. */
async function open(project) {
  const store = new RunStore();
  await store.sync(await listRecords(project));
  store.all().map(({ record }) => runRow(store.get(record)));
  return store;
}

export async function run() {
  const home = (process.env.LINECLEAR_HOME = tempFolder());
  const { record } = JSON.parse((await lineclear(['demo', '--json'], { env: { LINECLEAR_HOME: home } })).stdout);
  const projects = new Map([10, MANY].map((count) => [`/projects/${count}`, count]));
  for (const [project, count] of projects) {
    for (let index = 0; index < count; index++) {
      cpSync(join(record, 'events'), join(runsFolder(project), `request${index}-1/events`), { recursive: true });
    }
  }
  const times = new Map([...projects.keys()].map((project) => [project, []]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [project, own] of times) own.push(await timed(() => open(project)));
  }
  const [few, many] = [...times.values()].map(median);
  console.log(`Each past run is a copy of the demo's, of ${(await readEvents(record)).length} events.`);
  console.log(
    `First rows: ${few.toFixed(0)} ms with 10 runs, ${many.toFixed(0)} ms with ${MANY}; ${(many / few).toFixed(2)} times`,
  );

  const project = `/projects/${MANY}`;
  const live = await writeRecord([started()], join(runsFolder(project), 'live-1'));
  const store = await open(project);
  console.log(
    `Then, in the background, older runs that need a person: ${(await timed(() => store.findUnfinished())).toFixed(0)} ms, once`,
  );
  await writeEvent(live, 1, { type: 'cleared', stage: 'preflight' });
  let changes;
  const update = await timed(async () => (changes = await store.update(store.running())));
  console.log(`One event: ${update.toFixed(1)} ms; runs redrawn: ${changes.list ? 'all' : changes.changed.length}`);
  const sweep = await timed(async () => [await store.sync(await listRecords(project)), await store.findUnfinished()]);
  console.log(`The look at every record, each two seconds: ${sweep.toFixed(0)} ms`);
}
