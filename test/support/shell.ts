import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createShell } from '../../server/src/adapters/exec/shell';
import { createAgents } from '../../server/src/adapters/runtimes';
import { createSecrets } from '../../server/src/adapters/secrets';
import { configSchema } from '../../server/src/model/config';
import { makeRepo, tempFolder } from './repo';

/** Call in a `describe`. Gives a function that replaces the whole environment until the test ends. */
export function useEnvironment() {
  const original = { ...process.env };
  const replace = (env) => {
    for (const name of Object.keys(process.env)) delete process.env[name];
    return Object.assign(process.env, env);
  };
  const set = (env = {}) => replace({ PATH: original.PATH, HOME: tempFolder('home'), ...env });
  beforeEach(() => void set());
  afterEach(() => void replace(original));
  return set;
}

/** The real shell and agents, on a new checkout. */
export function openShell(settings = {}, { files = { 'a.txt': 'a needle\n' }, ...options } = {}) {
  const config = configSchema.parse({ version: 1, tests: 'none', ...settings });
  const repo = makeRepo(files, 'check out');
  const place = { root: repo.root, folder: repo.root };
  const record = options.record ?? tempFolder('record');
  const secrets = createSecrets({ files: [], env: process.env });
  const shell = createShell({
    config,
    record,
    scratch: tempFolder('scratch'),
    readable: [],
    hidden: [],
    secrets,
    ...options,
  });
  const agents = createAgents(shell, config, secrets);
  const activity = [];
  const run = (command, more = {}) => shell.run({ command, label: 'job', purpose: 'test', ...more }, place);
  const question = { role: 'implement', request: 'r1', attempt: 1, prompt: 'Work.', place, usd: 20 };
  const ask = (runtime, more = {}) =>
    agents.ask({ ...question, runtime, onActivity: (line) => activity.push(line), ...more });
  return { repo, place, record, shell, agents, activity, run, ask };
}

/** How many live processes have this word on their command line. */
export function processesWith(word) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0').includes(word);
    } catch {
      return false;
    }
  }).length;
}

export async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    if (tries > 1200) throw new Error(`Never came true: ${condition}`);
    await sleep(50);
  }
}
