import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { PIPELINE, ROLE_CONTRACTS } from '../../server/src/model/roles';
import { lineclear } from './cli';
import { makeRepo, tempFolder } from './repo';
import { FILES, HONEST } from './sample';

export const AGENT_FILES = Object.fromEntries(
  Object.entries(ROLE_CONTRACTS).map(([role, { gates, humanGate = 'none' }], order) => {
    const metadata = { pipeline: PIPELINE, stage: `${order}-${role}`, human_gate: humanGate, gates };
    const head = stringify({ name: role, description: `The ${role} role.`, metadata });
    return [`.claude/agents/${role}.md`, `---\n${head}---\nDo the ${role} stage.\n`];
  }),
);

/**
 * The sample project in a real repository, with a scripted agent behind the `command` runtime.
 * `script` gives a role's turns, one for each attempt; the last repeats, and a role left out is honest.
 * A turn is `{ files, sh, say, exit, hears, neverHears }`. `config` and `files` are laid over the sample's.
 */
export function scriptedProject({ script = {}, config = {}, files = {}, folder = '', name = 'repo' } = {}) {
  const tools = tempFolder('agent');
  const [agent, scriptFile] = [join(tools, 'agent.cjs'), join(tools, 'script.json')];
  copyFileSync(new URL('scripted-agent.cjs', import.meta.url), agent);
  const setScript = (turns) => writeFileSync(scriptFile, JSON.stringify({ ...HONEST, ...turns }));
  setScript(script);

  const runtime = (vendor) => ({ kind: 'command', command: [process.execPath, agent, scriptFile], vendor });
  const settings = {
    version: 1,
    base: 'main',
    source: ['src'],
    additive: { register: ['src/registry.js'], edit: ['README.md'] },
    tests: 'node --test',
    attempts: 2,
    sandbox: false,
    runtimes: { default: runtime('scripted-one'), review: runtime('scripted-two') },
    ...config,
    // Faults are tried only where a test asks for them.
    budget: { mutants_seconds: 0, ...config.budget },
  };
  const all = { ...FILES, ...AGENT_FILES, '.lineclear/config.yml': stringify(settings), ...files };
  const kept = Object.entries(all).filter(([, content]) => content !== null);
  const repo = makeRepo(Object.fromEntries(kept.map(([path, content]) => [join(folder, path), content])), name);

  const [cwd, home] = [join(repo.root, folder), tempFolder('state')];
  const cli = (args, { env, ...options } = {}) =>
    lineclear(args, { cwd, env: { LINECLEAR_HOME: home, ...env }, ...options });
  /** Runs a command with `--json`, and gives what it printed with its exit code. */
  const json = async (args, options) => {
    const { stdout, stderr, exitCode } = await cli([...args, '--json'], options);
    return { ...JSON.parse(stdout), exitCode, stderr };
  };
  return { repo, cwd, home, cli, json, setScript, run: (options) => json(['run', 'shout'], options) };
}

export function eventsOf(record) {
  const names = readdirSync(join(record, 'events')).filter((name) => name.endsWith('.json'));
  return names.sort().map((name) => JSON.parse(readFileSync(join(record, 'events', name), 'utf8')));
}

/** The roles that answered, in order. */
export const turnsOf = (record) => eventsOf(record).flatMap(({ type, role }) => (type === 'answered' ? role : []));

export const pullRequestOf = (record) => readFileSync(join(record, 'pull-request.md'), 'utf8');
