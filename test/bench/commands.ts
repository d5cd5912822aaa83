import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { runsFolder } from '../../server/src/record/home';
import { lineclear, PROGRAM } from '../support/cli';
import { makeRepo, tempFolder } from '../support/repo';
import { medians } from './processes';
import { wordpressRepo } from './wordpress';

const PLAN = `# Expire posts

## Current state

- Posts are saved by \`wp_insert_post()\` in \`wp-includes/post.php\`, which fires the action \`save_post\`.
- Nothing calls \`wp_expire_post\` today.
- No code reads \`_expires_at\`: \`grep -rn '_expires_at' wp-includes/\` → 0 hits.

## Steps

1. Create \`wp-includes/expiry.php\`.
`;
const SMALL = { 'wp-includes/post.php': "<?php\nfunction wp_insert_post() {\n\tdo_action( 'save_post' );\n}\n" };

const COMMANDS = [
  '--help',
  'lint',
  'lint plan.md',
  'runs',
  'runs --json',
  'runs --stats',
  'runs request1-1',
  'runs request1',
  'requests',
  'guidance',
  'guidance scope',
  'init --detect',
  'doctor',
];

/** A project that is set up, with so many requests, and a copy of the record for each. */
async function projectWith({ root, commit }, count, record) {
  commit({ 'plan.md': PLAN });
  assert.equal((await lineclear(['init', '--yes'], { cwd: root })).exitCode, 0);
  const ids = Array.from({ length: count }, (_, index) => `request${index}`);
  commit(
    Object.fromEntries(ids.map((id) => [`.lineclear/requests/${id}.md`, `# Title of ${id}\n\nLet posts expire.\n`])),
  );
  for (const id of ids) cpSync(join(record, 'events'), join(runsFolder(root), `${id}-1/events`), { recursive: true });
  return root;
}

/** The commands that only read, each as a whole process. */
export async function run() {
  const env = { LINECLEAR_HOME: (process.env.LINECLEAR_HOME = tempFolder()) };
  const { record } = JSON.parse((await lineclear(['demo', '--json'], { env })).stdout);
  const projects = [await projectWith(makeRepo(SMALL), 10, record), await projectWith(wordpressRepo(), 1000, record)];
  const show = ({ wall, cpu }) => `${wall.toFixed(0)} ms (CPU ${cpu})`;
  console.log('On one source file with 10 requests and runs; then on WordPress with 1,000 of each.');
  console.log(`node -e 0: ${(await medians([{ args: ['-e', '0'] }])).map(show)}`);
  for (const command of COMMANDS) {
    // With no agent installed, `doctor` has something to put right.
    const exits = command === 'doctor' ? [0, 2] : [0];
    const calls = projects.map((cwd) => ({ args: [PROGRAM, ...command.split(' ')], cwd, exits }));
    console.log(`${command}: ${(await medians(calls, env)).map(show).join('; ')}`);
  }
}
