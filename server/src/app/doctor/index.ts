import { isNeverPassed } from '../../adapters/exec/environment';
import { sandboxObstacle } from '../../adapters/exec/sandbox';
import { inspectForge } from '../../adapters/forges/access';
import { isHosted, openForge } from '../../adapters/forges/connection';
import { describeVersion, gitVersion, TESTED } from '../../adapters/versions';
import type { Store } from '../../engine/ports';
import { runProbes, sharedProbes, type Probe } from '../../gates/probes';
import { lintPipeline, loadConfig } from '../../lint/project';
import type { Config } from '../../model/config';
import { CONFIG_FILE } from '../../model/layout';
import { messageOf, UserError } from '../../system/errors';
import { policyOf } from '../../model/policy';
import { siteChecks } from '../sites';
import { commandName } from '../../system/command-names';
import { missingDenyRules, SETTINGS_FILE } from '../init/deny-rules';
import { unmetNeeds } from '../init/needs';
import { openRepository, readAgentFiles, resolveBase, type OpenedProject } from '../run/inputs';
import { boardChecks } from './board';
import { hookChecks } from './hooks';
import type { DoctorResult } from './result';
import { withProbeContext } from './session';

export interface Diagnosis {
  results: DoctorResult[];
  /** Undefined when there is no repository, or its config cannot be read. */
  project?: OpenedProject;
}

/** Checks that a run could start in this folder. Spends no tokens, and runs none of the project's commands. */
export async function diagnose(folder: string, onResult: (result: DoctorResult) => void): Promise<Diagnosis> {
  const results: DoctorResult[] = [];
  const add = (found: DoctorResult[]): boolean => {
    results.push(...found);
    found.forEach((result) => onResult(result));
    return found.every(({ ok }) => ok);
  };

  const opening = openRepository(folder);
  if (!add(await check([['git', async () => describeVersion(await opening.then(gitVersion), TESTED.git)]])))
    return { results };
  const opened = await opening;
  const loading = loadConfig(opened.project);
  if (!add(await check([['config', () => loading.then(() => CONFIG_FILE)]]))) return { results };
  const project = { ...opened, config: (await loading).config };

  const groups = [
    check([
      ['base', () => base(project)],
      ['tools', () => tools(project)],
      ['agent files', () => agentFiles(project)],
      ...siteChecks(project.project, project.config),
    ]),
    checkAsRun(project),
    check([
      ['forge', () => forge(project)],
      ...boardChecks(project.project, project.config),
      ['sandbox', () => sandbox(project.config)],
    ]),
  ];
  for (const group of [...groups, hookChecks(project.project)]) add(await group);
  add([denyRules(project)]);
  return { results, project };
}

async function check(probes: Probe[]): Promise<DoctorResult[]> {
  const settled = await runProbes(probes);
  return settled.map((result, index) => ({
    name: probes[index]?.[0] ?? '',
    ok: result.status === 'fulfilled',
    text: result.status === 'fulfilled' ? result.value : messageOf(result.reason),
  }));
}

/** The probes that preflight runs too. A missing `base` has its own line, and must not hide what they would find. */
async function checkAsRun(project: OpenedProject): Promise<DoctorResult[]> {
  const { repository, config } = project;
  try {
    const { commit } = await resolveBase(repository, config.base).catch(() => resolveBase(repository, 'HEAD'));
    return await withProbeContext(project, commit, (context) =>
      check([...sharedProbes(context), ['commits', () => commits(context.ports.store, config)]]),
    );
  } catch (error) {
    return [{ name: 'agents and interpreters', ok: false, text: `Not tried. ${messageOf(error)}` }];
  }
}

function refuse(problems: string[]): void {
  if (problems.length > 0) throw new UserError(problems.join('\n'));
}

async function base({ repository, config }: OpenedProject): Promise<string> {
  const { ref, commit } = await resolveBase(repository, config.base);
  return `${ref} at ${commit.slice(0, 7)}`;
}

/** The `commit-msg` hook is not tried: it needs a request's title. */
async function commits(store: Store, config: Config): Promise<string> {
  if (store.unfetched !== undefined) refuse([store.unfetched]);
  refuse([await store.filterObstacles(policyOf(config)), (await store.commitObstacle()) ?? []].flat());
  return 'no git filter or signing key fails';
}

function tools({ project, config }: OpenedProject): string {
  refuse(unmetNeeds(project, config));
  return "the config's commands start with programs that are here";
}

async function agentFiles({ project, config }: OpenedProject): Promise<string> {
  const findings = await lintPipeline(await readAgentFiles(project), { config, references: new Map() });
  const errors = findings.filter(({ severity }) => severity === 'error');
  refuse(errors.map(({ file, line, message }) => `${file}:${line}: ${message}`));
  return 'every role and required gate is declared';
}

function denyRules({ project }: OpenedProject): DoctorResult {
  const { rules } = missingDenyRules(project);
  const named = rules.filter((rule) => !rule.includes('lineclear.js') || !rules.includes(rule.replace('.js', '')));
  const text =
    rules.length === 0
      ? "Claude Code is denied a person's commands"
      : `${SETTINGS_FILE} lacks these, so Claude Code may run a person's commands: ${named.join(', ')}.\n${commandName('init', '--upgrade')} adds them.`;
  return { name: 'deny rules', ok: true, isWarning: rules.length > 0, text };
}

async function forge({ repository, config: { forge: settings, base: ref } }: OpenedProject): Promise<string> {
  if (!isHosted(settings)) return 'local: a run leaves a branch in this repository';
  const connection = await openForge(settings, repository);
  const found = await inspectForge(connection, settings, repository, await resolveBase(repository, ref));
  return `${found}; ${await connection.pulls.version()}`;
}

async function sandbox(config: Config): Promise<string> {
  const barred = config.allow.env.filter((name) => isNeverPassed(name));
  if (barred.length > 0) refuse([`No command ever gets ${barred.join(' or ')}. Take that out of \`allow.env\`.`]);
  if (!config.sandbox) return 'off: agents and tests can read and change all that you can';
  const obstacle = await sandboxObstacle();
  if (obstacle) throw new UserError(obstacle);
  return 'it starts';
}
