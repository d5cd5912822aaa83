// The engine's peak memory in a whole run on a large repository.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '../support/repo';
import { scriptedProject } from '../support/scripted';

const FILES = Number(process.env.LINECLEAR_BENCH_FILES ?? 50_000);

const moduleText = (number) =>
  Array.from({ length: 20 }, (_, line) => `exports.step${line} = (value) => value * ${number} + ${line};\n`).join('');

export async function run() {
  const files = Array.from({ length: FILES }, (_, number) => [
    `src/parts/area${number % 50}/group${number % 1000}/module${number}.js`,
    moduleText(number),
  ]);
  const project = scriptedProject({
    config: { tests: 'node --test test/greet.test.js' },
    files: Object.fromEntries(files),
  });
  const [preload, peak] = ['peak.cjs', 'peak'].map((name) => join(tempFolder(), name));
  const report = `require('node:fs').writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS))`;
  writeFileSync(preload, `process.on('exit', () => ${report});\n`);
  const { status, reason } = await project.run({ env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } });
  if (status !== 'pr_opened') throw new Error(reason);
  console.log(`A run on ${FILES} files: ${Math.round(readFileSync(peak, 'utf8') / 1024)} MB at the peak (at most 300)`);
}
