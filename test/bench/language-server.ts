import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { startServer } from '../lsp/client';
import { PLUGIN, spec, SPEC_PATH } from '../lsp/fixture';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';
import { until } from '../support/until';

const LINES = 300;
const EDITS = 10_000;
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

const median = (times) => times.toSorted((one, other) => one - other)[times.length >> 1];
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(0)} MB`;

async function time(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

export async function run() {
  const folder = tempFolder();
  const report = join(folder, 'memory.json');
  writeFiles(folder, {
    'probe.cjs': `process.on('SIGUSR2', () => {
      gc();
      const fs = require('node:fs');
      fs.writeFileSync(__filename + '.tmp', JSON.stringify({ heap: process.memoryUsage().heapUsed, peak: process.resourceUsage().maxRSS * 1024 }));
      fs.renameSync(__filename + '.tmp', ${JSON.stringify(report)});
    });`,
  });
  const nodeOptions = ['--expose-gc', '--require', join(folder, 'probe.cjs')];
  const server = await startServer(
    makeRepo(PLUGIN).root,
    { initializationOptions: { debounceMs: 0 } },
    { nodeOptions },
  );
  async function memory() {
    rmSync(report, { force: true });
    process.kill(server.pid, 'SIGUSR2');
    await until(() => existsSync(report));
    return JSON.parse(readFileSync(report, 'utf8'));
  }

  let version = 0;
  const file = await server.open(SPEC_PATH, specAt(version));
  assert.ok((await file.rules()).includes('bad-citation'));

  const [edits, parses] = [[], []];
  for (let round = 0; round < 150; round++) {
    const text = specAt(++version);
    edits.push(await time(() => file.change(text)));
    parses.push(await time(() => fromMarkdown(text)));
  }
  const [edit, parse] = [edits, parses].map((times) => median(times.slice(50)));
  console.log(
    `Edit to diagnostics, ${LINES}-line spec: ${edit.toFixed(1)} ms; bare Markdown parse: ${parse.toFixed(1)} ms; ratio ${(edit / parse).toFixed(2)} (target: 3 or less)`,
  );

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
