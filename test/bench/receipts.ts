import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { lintPage } from '../../server/src/lint/lint';
import { openPage } from '../../server/src/lint/page';
import { commitTree } from '../../server/src/repo/commit-tree';
import { diskTree } from '../../server/src/repo/disk-tree';
import { median, report, time } from './clock';
import { wordpressRepo } from './wordpress';

const ROUNDS = 3;

const NAMES = 'apply_filters wp_insert_post current_user_can register_setting wp_cache_get'.split(' ');
const ABSENT = 'expiry_date download_limit watermark license_seat audit_trail'.split(' ');
const COMMANDS = NAMES.flatMap((name, at) => [
  `grep -rn '${name}' .`,
  `grep -rlw '${name}' .`,
  `grep -rc '${name}(' . --include='*.php'`,
  `grep -rnE 'function\\s+${name}\\w*\\(' .`,
  `grep -rn '${name}' . | grep -v deprecated | wc -l`,
  `grep -rn '${ABSENT[at]}' .`,
  `grep -rni '${ABSENT[at]}' .`,
  `grep -rniE '${ABSENT[at]}|${ABSENT[at].replace('_', '-')}s' .`,
  `grep -rn '${name}.*${ABSENT[at]}' .`,
  `grep -rnF '$${ABSENT[at]}' .`,
]);

export async function run() {
  const { root, head } = wordpressRepo();
  const env = { PATH: process.env.PATH, LC_ALL: 'C.UTF-8' };
  const grep = (command) =>
    spawnSync('sh', ['-c', command.replace('grep', 'grep --exclude-dir=.git')], {
      cwd: root,
      env,
      maxBuffer: 1e9,
      encoding: 'latin1',
    }).stdout;
  const countOf = (command) => {
    const lines = grep(command).split('\n').slice(0, -1);
    return /-rc|wc -l/.test(command)
      ? lines.reduce((sum, line) => sum + Number(line.split(':').at(-1)), 0)
      : lines.length;
  };
  const text = COMMANDS.map((command) => `- \`${command}\` → ${countOf(command)} hits`).join('\n');
  const lint = async (code) => {
    const only = ['wrong-receipt', 'void-receipt', 'narrow-receipt'];
    assert.deepEqual(await lintPage(openPage('plan.md', text, 'plan'), { code, references: new Map() }, only), []);
  };

  const jobs = {
    'GNU grep': () => COMMANDS.forEach(grep),
    'the working tree': () => lint(diskTree(root, true)),
    'a commit': () => lint(commitTree({ root, prefix: '' }, head)),
  };
  const times = Object.fromEntries(Object.keys(jobs).map((name) => [name, []]));
  for (let round = 0; round < ROUNDS; round++)
    for (const [name, job] of Object.entries(jobs)) times[name].push(await time(job));

  const files = execFileSync('git', ['ls-files'], { cwd: root, encoding: 'utf8' }).split('\n').length - 1;
  const [greps, ...ours] = Object.entries(times);
  for (const [name, all] of ours)
    report(`${COMMANDS.length} receipts on ${files} files, ${name} / ${greps[0]}`, median(all), median(greps[1]), 1);
}
