// All of `prove` on real fixes, against Stryker on the same changed lines.
//
// LINECLEAR_BENCH_FIXES names a JSON list of { folder, commit, tests, plugin, stryker, copy }: an installed clone, the
// fix, the command of its tests, and for JavaScript Stryker's runner plugin with any settings that it needs. `copy` is
// what the install made, by default `node_modules`. LINECLEAR_BENCH_STRYKER names the runners to compare with:
// `plugin,command` by default, or `none`. LINECLEAR_BENCH_ROWS names a file for the results, as JSON.
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { execa } from 'execa';
import { stringify } from 'yaml';
import { isTest } from '../../server/src/languages';
import { PROGRAM } from '../support/cli';
import { tempFolder, writeFiles } from '../support/repo';
import { report, timeProgram } from './clock';
import { installStryker, stryker } from './stryker';

const TARGETS = { plugin: 1, command: 0.5 };
const { LINECLEAR_BENCH_FIXES, LINECLEAR_BENCH_ROWS, LINECLEAR_BENCH_STRYKER = 'plugin,command' } = process.env;
const RUNNERS = Object.keys(TARGETS).filter((runner) => LINECLEAR_BENCH_STRYKER.split(',').includes(runner));

const installedIn = ({ folder, copy = ['node_modules'] }) => copy.filter((path) => existsSync(join(folder, path)));

/** A clone of its own, on the branch `fixed`, which ends with the fix. */
async function cloneAt({ folder, commit }) {
  const cwd = tempFolder('fix');
  await execa('git', ['clone', '-q', '--no-checkout', folder, cwd]);
  await execa('git', ['checkout', '-qB', 'fixed', commit], { cwd });
  return cwd;
}

async function prove(fix) {
  const [cwd, copy] = [await cloneAt(fix), installedIn(fix)];
  for (const path of copy) await execa('cp', ['-al', join(fix.folder, path), join(cwd, path)]);
  const config = { version: 1, base: 'fixed', tests: fix.tests, copy, budget: { mutants_seconds: 1800 } };
  writeFiles(cwd, { '.lineclear/config.yml': stringify(config) });
  const env = { PATH: process.env.PATH, HOME: tempFolder('home'), LINECLEAR_HOME: tempFolder('state') };
  const command = [process.execPath, PROGRAM, 'prove', fix.commit, '--json'];
  const { result, ...taken } = await timeProgram(command, { cwd, env, extendEnv: false, reject: false });
  if (result.exitCode !== 0) console.log(`\`prove\` ended with ${result.exitCode}: ${result.stdout}\n${result.stderr}`);
  const { unproved = [], not_judged: notJudged = [] } = JSON.parse(result.stdout || '{}');
  return { ...taken, exitCode: result.exitCode, unproved, notJudged };
}

/** The lines that the fix wrote in JavaScript and TypeScript other than tests and tools' settings, as Stryker's `mutate` takes them. */
async function changedRanges(cwd) {
  const { stdout } = await execa('git', ['diff', '-U0', '--no-prefix', 'HEAD^', 'HEAD'], { cwd });
  return stdout.split(/^diff --git .*\n/m).flatMap((part) => {
    const file = /^\+\+\+ (.*(?<!\.d)\.[cm]?[jt]sx?)$/m.exec(part)?.[1];
    if (!file || isTest(file) || /\.config\.\w+$/.test(file)) return [];
    return [...part.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm)].flatMap(([, start, length = 1]) =>
      Number(length) > 0 ? `${file}:${start}-${Number(start) + Number(length) - 1}` : [],
    );
  });
}

async function baseline(fix, runner) {
  const cwd = await cloneAt(fix);
  for (const path of installedIn(fix)) symlinkSync(resolve(fix.folder, path), join(cwd, path));
  const testRunner = runner === 'plugin' ? fix.plugin : 'command';
  const mutate = await changedRanges(cwd);
  return stryker(cwd, { testRunner, commandRunner: { command: fix.tests }, mutate, ...fix.stryker });
}

/** Stryker's survivor lines, and those of them that `prove` reports. */
function overlapOf({ prove: { unproved }, plugin, command }) {
  const theirs = Object.keys((plugin ?? command)?.survivors ?? {});
  return { theirs, found: theirs.filter((place) => unproved.some(({ file, line }) => `${file}:${line}` === place)) };
}

const sumOf = (times) => ({
  wall: times.reduce((sum, { wall }) => sum + wall, 0),
  cpu: times.reduce((sum, { cpu }) => sum + cpu, 0),
});

function summarize(rows) {
  const { wall, cpu } = sumOf(rows.map((row) => row.prove));
  const count = rows.flatMap((row) => row.prove.unproved).length;
  console.log(`\`prove\`: ${wall.toFixed(0)} ms; CPU ${cpu} ms; unproved lines: ${count}`);
  for (const runner of RUNNERS) {
    const compared = rows.filter((row) => row[runner]);
    const [ours, theirs] = ['prove', runner].map((side) => sumOf(compared.map((row) => row[side])));
    if (compared.length > 0) report(`Against Stryker's ${runner} runner`, ours, theirs, TARGETS[runner]);
  }
  const [theirs, found] = ['theirs', 'found'].map((side) => rows.flatMap((row) => overlapOf(row)[side]).length);
  if (theirs > 0)
    console.log(`Lines with a survivor of Stryker's that it reports: ${found} of ${theirs} (target: 80%)`);
}

async function measure(fix) {
  const row = { name: `${basename(fix.folder)} ${fix.commit}`, prove: await prove(fix) };
  for (const runner of fix.plugin ? RUNNERS : [])
    row[runner] = await baseline(fix, runner).catch((error) => console.log(`Stryker failed: ${error.message}`));
  return row;
}

function show(row) {
  const { theirs, found } = overlapOf(row);
  console.log(`\n### ${row.name}`);
  for (const { file, line, fault } of row.prove.unproved) console.log(`  ${file}:${line}: ${fault}`);
  for (const reason of row.prove.notJudged) console.log(`  Not judged: ${reason}`);
  for (const place of theirs)
    console.log(`  Stryker's survivor at ${place}: ${found.includes(place) ? 'found' : 'missed'}`);
  summarize([row]);
}

export async function run() {
  if (!LINECLEAR_BENCH_FIXES)
    return console.log('Set LINECLEAR_BENCH_FIXES to a list of fixes: see test/bench/fixes.ts.');
  if (RUNNERS.length > 0) await installStryker();
  const rows = [];
  for (const fix of JSON.parse(readFileSync(LINECLEAR_BENCH_FIXES, 'utf8'))) {
    rows.push(await measure(fix));
    show(rows.at(-1));
    if (LINECLEAR_BENCH_ROWS) writeFileSync(LINECLEAR_BENCH_ROWS, JSON.stringify(rows, null, 2));
  }
  console.log(`\n### All ${rows.length} fixes`);
  summarize(rows);
}
