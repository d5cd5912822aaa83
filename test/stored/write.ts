// Writes a release's fixture, through the built command line and a scripted agent: `npx tsx test/stored/write.ts 1.0`.
import assert from 'node:assert/strict';
import { isUtf8 } from 'node:buffer';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { stringify } from 'yaml';
import { shortlist, startSmtp, succeeds } from '../board/support';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';
import { CHECKS, FILES, HONEST, SPEC } from '../support/sample';
import { startWordPress } from '../support/wordpress';
import { FOLDER, machineAt, moving, PACKED } from './fixture';

const PARTS = {
  project: ['greeter/**', 'agent/**'],
  records: ['state/runs/**'],
  checkouts: ['state/checkouts/**'],
  board: ['state/boards/**'],
  site: ['state/sites/**'],
};

const [release] = process.argv.slice(2);
assert.match(release ?? '', /^\d+\.\d+$/, 'Name the release, such as 1.0.');
assert.ok(!existsSync(join(FOLDER, release)), "A release's fixture is written once, and never changed.");

const root = tempFolder('stored');
const [smtp, wordpress] = [await startSmtp(), await startWordPress()];
try {
  await use(machineAt(root, smtp.env));
  pack();
} finally {
  smtp.stop();
  await wordpress.stop();
}

async function use(machine) {
  const ok = (...args) => succeeds(machine, ...args);
  const stops = async (...args) => assert.equal((await machine.cli(args)).exitCode, 3);
  const script = (turns) => writeFiles(root, { 'agent/script.json': JSON.stringify({ ...HONEST, ...turns }) });
  const command = ['node', `${root}/agent/agent.cjs`, `${root}/agent/script.json`];
  const runtime = (vendor) => ({ kind: 'command', command, vendor });

  const repo = makeRepo({
    ...FILES,
    '.lineclear/requests/loud.md': '---\ntitle: A loud greeting\nvotes: 3\nversion: 4.2\n---\nCapitals, please.\n',
    '.lineclear/requests/whisper.md': '# Whisper the greeting\n\nSmall letters, please.\n',
  });
  rmSync(join(repo.root, '.git/hooks'), { recursive: true });
  renameSync(repo.root, machine.cwd);
  const answers = { source: ['src'], register: ['src/registry.js'], tests: 'node --test test/*.js', docs: 'docs' };
  await ok('init', '--yes', '--no-sandbox', '--answers', JSON.stringify(answers));
  await ok('remember', 'Leave the console alone.', '--role', 'implement', '--search', 'grep -rn console src/');
  writeFiles(root, {
    'agent/agent.cjs': readFileSync(new URL('../support/scripted-agent.cjs', import.meta.url)),
    'greeter/.lineclear/requesters/shout.txt': 'requester@example.com\n',
    'greeter/.lineclear/config.local.yml': stringify({
      runtimes: { default: runtime('scripted-one'), review: runtime('scripted-two') },
      notices: smtp.notices,
    }),
  });

  const nit = { file: 'src/formats/shout.js', line: 1, message: 'Name the function.', severity: 'nit' };
  script({
    triage: [{ say: shortlist(['loud', 3], ['shout', 1], ['whisper', 0]) }],
    scope: [
      { say: 'ESCALATE: Capitals may be a paid feature.\n\n1. Build it for everyone.\n2. Leave it.' },
      { say: SPEC.replace('toUpperCase', 'format') },
      { say: SPEC },
    ],
    review: [{ say: JSON.stringify({ verdict: 'approve', findings: [nit] }) }],
  });
  await ok('triage');
  await stops('run', 'shout');
  await ok('resume', 'shout', '--answer', 'Build it for everyone.');
  await ok('done', 'shout', '--release', '2.4.0');
  await ok('notify-requesters', '--send');
  writeFiles(machine.cwd, {
    '.lineclear/specs/shout.md': readFileSync(globSync(`${root}/state/runs/*/shout-1/spec.md`, { absolute: true })[0]),
  });

  const files = Object.fromEntries(Object.entries(CHECKS).map(([path, text]) => [path.replace('shout', 'loud'), text]));
  script({ verify: [{ files, say: 'Wrote both checks.' }], review: [{ exit: 75 }] });
  await stops('run', 'loud');
  script({});
  await ok('pick', 'whisper');

  const flags = ['--local', '--runtime', 'claude-code', '--no-data-machine', '--project', machine.cwd];
  await ok('site', 'setup', '--wp-path', wordpress.path, ...flags);
}

function pack() {
  const move = moving({ root, site: wordpress.path }, PACKED);
  const scrub = (text) => move(text).replaceAll(hostname(), 'fixture-host');
  const contentOf = (path) => {
    if (path.endsWith('/')) return readdirSync(join(root, path)).length === 0 ? null : undefined;
    const bytes = readFileSync(join(root, path));
    return isUtf8(bytes) && !bytes.includes(0) ? scrub(bytes.toString()) : bytes;
  };
  mkdirSync(join(FOLDER, release));
  for (const [part, patterns] of Object.entries(PARTS)) {
    // Caches, and the launcher, which names this copy of the program and is written again by `site setup`.
    const ignore = ['state/checkouts/*/*/scratch/**', 'state/sites/*/bin/**'];
    const paths = globSync(patterns, { cwd: root, dot: true, onlyFiles: false, ignore }).sort();
    const files = Object.fromEntries(paths.map((path) => [move(path), contentOf(path)]));
    writeFileSync(join(FOLDER, release, `${part}.yml`), stringify(files, { lineWidth: 0, customTags: ['binary'] }));
  }
}
