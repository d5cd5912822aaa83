import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { startServer } from '../lsp/client';
import { PLUGIN, spec, SPEC_PATH } from '../lsp/fixture';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';
import { until } from '../support/until';
import { cpuOf, report, time } from './clock';
import { wordpressRepo } from './wordpress';

const LINES = 300;

const EDITS = Number(process.env.LINECLEAR_BENCH_EDITS ?? 10_000);
const TIMED = EDITS / 100;
/** Keys come faster than checks, so most edits cancel the one before. */
const BURST = 10;

/** One finding in six has a receipt, and as many a citation or a hook. Each version differs in its first line. */
function specAt(version) {
  const kinds = [
    (n) => `- Nothing reads \`_meta_${n}\` today: \`grep -rn '_meta_${n}' src/\` → 0 hits.`,
    (n) => `- Report ${n} takes its rows from \`get_posts( $args )\` (\`src/Table.php:6\`).`,
    (n) => `- Shortcode ${n} passes its query through the filter \`docs_query_args\`.`,
    (n) => `- Column ${n} is built from the **saved options**, and falls back to the defaults.`,
    (n) => `- A site with ${n} documents shows them in pages of twenty, newest first.`,
    (n) => `- Template ${n} prints the table, and then the links under it.`,
  ];
  const findings = Array.from({ length: LINES - spec().split('\n').length }, (_, n) => kinds[n % kinds.length](n));
  return spec([`- Nothing was read in draft ${version}: see \`src/Table.php:99\`.`, ...findings].join('\n'));
}

const megabytes = (bytes) => `${(bytes / 1e6).toFixed(0)} MB`;

/** The mean of many, since one takes less than a tick of the CPU clock. As many again warm up first. */
async function meanOf(action, pid, nextText) {
  const repeat = async () => {
    for (let round = 0; round < TIMED; round++) await action(nextText());
  };
  await repeat();
  const before = cpuOf(pid);
  const { wall } = await time(repeat);
  return { wall: wall / TIMED, cpu: (cpuOf(pid) - before) / TIMED };
}

async function timeEdits(what, server, file, nextText) {
  const edit = await meanOf(file.change, server.pid, nextText);
  const parse = await meanOf(fromMarkdown, process.pid, nextText);
  report(`${what} to its diagnostics / a bare Markdown parse`, edit, parse, 3);
}

/** Each edit names a new function that is nowhere in the code, so the whole tree is searched for it and for its like. */
async function editsOnWordPress() {
  const server = await startServer(wordpressRepo(PLUGIN).root, { initializationOptions: { debounceMs: 0 } });
  const file = await server.open(SPEC_PATH, specAt(0));
  const words = 'post user term site menu cache block theme query image token draft quota badge ledger'.split(' ');
  let made = 0;
  const nextText = () => {
    const name = [made, made / 15, made++ / 225].map((at) => words[Math.floor(at) % 15]).join('_');
    return specAt(0).replace('- Nothing was read', `- The table calls \`load_${name}()\` today.\n$&`);
  };
  await timeEdits('On WordPress, an edit that adds an unknown name', server, file, nextText);
  await server.stop();
}

export async function run() {
  await editsOnWordPress();
  const folder = tempFolder();
  const probed = join(folder, 'memory.json');
  writeFiles(folder, {
    'probe.cjs': `process.on('SIGUSR2', () => {
      gc();
      const fs = require('node:fs');
      fs.writeFileSync(__filename + '.tmp', JSON.stringify({ heap: process.memoryUsage().heapUsed, peak: fs.readFileSync('/proc/self/status', 'utf8').match(/VmHWM:\\s*(\\d+)/)[1] * 1024 }));
      fs.renameSync(__filename + '.tmp', ${JSON.stringify(probed)});
    });`,
  });
  const nodeOptions = ['--expose-gc', '--require', join(folder, 'probe.cjs')];
  const server = await startServer(
    makeRepo(PLUGIN).root,
    { initializationOptions: { debounceMs: 0 } },
    { nodeOptions },
  );
  async function memory() {
    rmSync(probed, { force: true });
    process.kill(server.pid, 'SIGUSR2');
    await until(() => existsSync(probed));
    return JSON.parse(readFileSync(probed, 'utf8'));
  }

  let version = 0;
  const file = await server.open(SPEC_PATH, specAt(version));
  assert.ok((await file.rules()).includes('bad-citation'));

  await timeEdits(`An edit of a ${LINES}-line spec`, server, file, () => specAt(++version));

  const samples = [];
  for (let made = BURST; made <= EDITS; made += BURST) {
    await Promise.all(Array.from({ length: BURST }, () => file.change(specAt(++version))));
    if (made === EDITS / 10 || made === EDITS) samples.push(await memory());
  }
  const [early, late] = samples;
  console.log(
    `Server heap after ${EDITS / 10} edits: ${megabytes(early.heap)}; after ${EDITS}: ${megabytes(late.heap)}; ratio ${(late.heap / early.heap).toFixed(2)}; peak resident ${megabytes(late.peak)} (target: flat, under 200 MB)`,
  );
  await server.stop();
}
