import { isDeepStrictEqual } from 'node:util';
import { isNeverPassed } from '../../adapters/exec/environment';
import { sandboxObstacle } from '../../adapters/exec/sandbox';
import { inspectForge, isHosted, openForge } from '../../adapters/forges/hosted';
import { runtimeObstacle, runtimeVersion, vendorOf } from '../../adapters/runtimes/probe';
import { RUNTIMES } from '../../adapters/runtimes/registry';
import { unmetNeeds } from '../../app/init/needs';
import { besideTested, gitVersion, TESTED } from '../../adapters/versions';
import { siteChecks } from '../../wordpress/twin/diagnose';
import { reviewerObstacle } from '../../gates/preflight.gate';
import { lintPipeline, loadConfig, openReferences } from '../../lint/project';
import { runtimeFor, type Config, type RuntimeConfig } from '../../model/config';
import { CONFIG_FILE } from '../../model/config-files';
import { messageOf } from '../../model/errors';
import { RUN_ROLES } from '../../workflows/names';
import type { Repository } from '../../repo/location';
import { boardChecks } from '../board/doctor';
import { openRepository, readAgentFiles, resolveBase } from '../../app/run/inputs';
import { commandName } from '../../system/command-names';

/** Gives what it found, or throws what is wrong and what to do about it. */
type Check = [name: string, look: () => Promise<string> | string];

function refuse(obstacle: string | undefined): void {
  if (obstacle) throw new Error(obstacle);
}

async function agentFiles(project: string, config: Config): Promise<string> {
  const files = await readAgentFiles(project);
  const findings = await lintPipeline(files, { config, references: new Map() });
  const errors = findings.filter(({ severity }) => severity === 'error');
  refuse(errors.map(({ file, line, message }) => `${file}:${line}: ${message}`).join('\n'));
  return 'every role and required gate is declared';
}

async function agent(runtime: RuntimeConfig, config: Config): Promise<string> {
  refuse(await runtimeObstacle(runtime, config.sandbox));
  if (runtime.kind === 'command') return `${runtime.command[0]}, which was not started`;
  const { title, program, install, tested } = RUNTIMES[runtime.kind];
  const version = await runtimeVersion(runtime.kind);
  if (!version) throw new Error(`\`${program} --version\` fails. Install it again with \`${install}\`.`);
  return `${title} ${besideTested(version, tested)}${runtime.model ? `, ${runtime.model}` : ''}, with no sign-in found missing`;
}

function agents(config: Config): Check[] {
  const roles = RUN_ROLES.filter((role) => role !== 'document' || config.docs.target !== 'none');
  return roles.flatMap((role): Check[] => {
    const runtime = runtimeFor(config, role);
    const sharing = roles.filter((other) => isDeepStrictEqual(runtimeFor(config, other), runtime));
    return sharing[0] === role ? [[`agent for ${sharing.join(', ')}`, () => agent(runtime, config)]] : [];
  });
}

function reviewer(config: Config): string {
  refuse(reviewerObstacle({ config, ports: { agents: { vendor: vendorOf } } }));
  return `${vendorOf(runtimeFor(config, 'review'))} reviews ${vendorOf(runtimeFor(config, 'implement'))}`;
}

async function sandbox(config: Config): Promise<string> {
  const barred = config.allow.env.filter((name) => isNeverPassed(name));
  if (barred.length > 0) refuse(`No command ever gets ${barred.join(' or ')}. Take that out of \`allow.env\`.`);
  if (!config.sandbox) return 'off: agents and tests can read and change all that you can';
  refuse(await sandboxObstacle());
  return 'it starts';
}

async function references(project: string, config: Config): Promise<string> {
  const found = await openReferences(config, project);
  const missing = Object.entries(config.references).filter(([name]) => !found.has(name));
  refuse(
    missing
      .map(([name, path]) => `@${name}: there is no folder ${path}. Put it there, or correct \`references\`.`)
      .join('\n'),
  );
  return [...found.keys()].map((name) => `@${name}`).join(', ') || 'none';
}

function tools(project: string, config: Config): string {
  refuse(unmetNeeds(project, config).join('\n'));
  return "the config's commands start with programs that are here";
}

async function base(repository: Repository, config: Config): Promise<string> {
  const { ref, commit } = await resolveBase(repository, config.base);
  return `${ref} at ${commit.slice(0, 7)}`;
}

async function forge(repository: Repository, { forge: settings, base: ref }: Config): Promise<string> {
  if (!isHosted(settings)) return 'local: a run leaves a branch in this repository';
  const connection = await openForge(settings, repository);
  const found = await inspectForge(connection, settings, repository, await resolveBase(repository, ref));
  return `${found}; ${await connection.pulls.version()}`;
}

/** Checks that a run could start. Spends no tokens, and runs none of the project's commands. */
export async function doctor(): Promise<void> {
  let problems = 0;
  async function report(...checks: Check[]): Promise<void> {
    const results = await Promise.allSettled(checks.map(async ([, look]) => look()));
    results.forEach((result, index) => {
      const fine = result.status === 'fulfilled';
      if (!fine) problems++;
      const text = fine ? result.value : messageOf(result.reason);
      console.log(`${fine ? 'ok  ' : 'FAIL'}  ${checks[index]?.[0]}: ${text.replaceAll('\n', '\n      ')}`);
    });
  }

  const opening = openRepository(process.cwd());
  await report(['git', async () => besideTested(await opening.then(gitVersion), TESTED.git)]);
  if (problems === 0) {
    const { project, repository } = await opening;
    const loading = loadConfig(project);
    await report(['config', () => loading.then(() => CONFIG_FILE)]);
    if (problems === 0) {
      const { config } = await loading;
      await report(
        ['base', () => base(repository, config)],
        ['references', () => references(project, config)],
        ['tools', () => tools(project, config)],
        ['agent files', () => agentFiles(project, config)],
        ...siteChecks(project, config),
        ...agents(config),
        ['reviewer', () => reviewer(config)],
        ['forge', () => forge(repository, config)],
        ...boardChecks(project, config),
        ['sandbox', () => sandbox(config)],
      );
    }
  }
  console.log(
    problems === 0
      ? `\nAll is in place. ${commandName('drill')} tries the gates on your own tests.\n${commandName('smoke')} tries your agents on a sample, and spends tokens.`
      : `\n${problems === 1 ? 'One thing needs' : `${problems} things need`} putting right. Then run ${commandName('doctor')} again.`,
  );
  process.exitCode = problems === 0 ? 0 : 2;
}
