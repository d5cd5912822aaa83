import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { confirm, isCancel } from '@clack/prompts';
import { sandboxObstacle } from '../../adapters/exec/sandbox';
import { installedAgents } from '../../adapters/runtimes';
import { adviceFor, NO_SANDBOX_COST, SAME_VENDOR_COST, type Machine } from '../../adapters/setup/advice';
import { configText, type Choices } from '../../adapters/setup/config-text';
import { detect, nearestProject, type Detected } from '../../adapters/setup/detect';
import { missingFiles, writeNew } from '../../adapters/setup/files';
import { forgeText, proveWorkflow, type ForgeChoice } from '../../adapters/setup/forge';
import { isWordPress } from '../../adapters/setup/php';
import { keepOutOfReleases } from '../../adapters/setup/release';
import { isInstalled, survey } from '../../adapters/setup/survey';
import { loadConfig } from '../../lint/project';
import { CONFIG_FILE } from '../../model/config';
import { UserError } from '../../model/errors';
import { REQUESTS_FOLDER } from '../../model/layout';
import { diskTree } from '../../repo/disk-tree';
import { locate } from '../../repo/location';

export interface InitOptions extends ForgeChoice {
  workflow?: string;
  yes?: boolean;
  sameVendor?: boolean;
  sandbox: boolean;
  detect?: boolean;
}

export async function init(options: InitOptions): Promise<void> {
  if (!isInstalled('git')) throw new UserError('git is not on PATH. Install it, and try again.');
  const { project: located, repository } = await locate(process.cwd());
  if (!repository)
    throw new UserError(`${process.cwd()} is not in a git repository. Run \`git init\` and commit the project first.`);
  const configured = existsSync(join(located, CONFIG_FILE));
  const project = configured ? located : await nearestProject(await realpath('.'), repository.root);
  const [agents, obstacle] = await Promise.all([installedAgents(), sandboxObstacle()]);
  const machine = { agents, sandboxObstacle: obstacle };
  if (options.detect) {
    console.log(JSON.stringify({ project, configured, ...(await detect(project, repository)), ...machine }, null, 2));
    return;
  }

  const found = configured ? undefined : await detect(project, repository);
  if (found) {
    console.log(`Found in ${project}:\n${summary(found, machine)}\n`);
    const text = configText(found, await choose(options, machine)) + (await forgeText(repository, options));
    await writeNew(project, new Map([[CONFIG_FILE, text]]));
  }
  const { config } = await loadConfig(project);
  const wordpress = found?.wordpress ?? (await isWordPress(await survey(diskTree(project, true))));
  const files = await missingFiles(project, config, wordpress);
  await writeNew(project, files);

  console.log(`${configured ? 'Kept ' : 'Wrote'} ${CONFIG_FILE}`);
  for (const path of files.keys()) console.log(`Wrote ${path}`);
  for (const path of wordpress ? await keepOutOfReleases(project) : [])
    console.log(`Added to ${path}, which keeps checks and agent files out of releases`);
  if (options.workflow !== undefined) {
    const workflow = await proveWorkflow(repository, config, options.workflow);
    await writeNew(repository.root, workflow);
    console.log(workflow.size > 0 ? `Wrote ${[...workflow.keys()].join()}` : 'Kept the workflow that is there');
  }
  const advice = await adviceFor(project, config, machine);
  if (configured && ((options.sameVendor && !config.review.same_vendor) || (!options.sandbox && config.sandbox)))
    advice.unshift('`--same-vendor` and `--no-sandbox` apply only to a new config. Edit yours by hand.');
  if (configured && (options.forge ?? options.reviewer))
    advice.unshift('`--forge` and `--reviewer` apply only to a new config. Set `forge` in yours by hand.');
  for (const line of advice) console.log(`\n! ${line}`);
  console.log(`
Next:
  1. Read ${CONFIG_FILE}, above all \`additive\`, and commit these files.
  2. \`lineclear doctor\` and \`lineclear drill\` check the set-up, and spend no tokens.
  3. Save a request as ${REQUESTS_FOLDER}/<id>.md, and \`lineclear run\` it.`);
}

/** Only a flag or a person's own yes weakens a default. With no terminal, nothing is asked. */
async function choose(options: InitOptions, { agents, sandboxObstacle: obstacle }: Machine): Promise<Choices> {
  const interactive = !options.yes && process.stdin.isTTY && process.stdout.isTTY;
  const ask = async (message: string, initialValue: boolean): Promise<boolean> => {
    const answer = interactive ? await confirm({ message, initialValue }) : initialValue;
    if (isCancel(answer)) throw new UserError('Cancelled. Nothing was written.');
    return answer;
  };
  const sameVendor =
    options.sameVendor ??
    (agents.length === 1 &&
      (await ask(`Only ${agents[0]} is installed. ${SAME_VENDOR_COST} Let it review its own work?`, false)));
  const sandbox =
    options.sandbox && !(obstacle && (await ask(`${obstacle} ${NO_SANDBOX_COST} Write \`sandbox: false\`?`, false)));
  if (!(await ask('Write the config and the agent files?', true)))
    throw new UserError('Cancelled. Nothing was written.');
  return { agents, sameVendor, sandbox };
}

function summary(found: Detected, { agents }: Machine): string {
  const { base, source, setup, tests, register, edit, docs } = found;
  const rows = {
    base,
    source,
    setup,
    static: found.static,
    tests,
    register: register.map(({ file }) => file),
    edit,
    docs,
    ...(found.wordpress && { site: found.site?.url }),
    agents,
  };
  return Object.entries(rows)
    .map(([name, value]) => `  ${name.padEnd(9)}${[value].flat().join(', ') || '(none)'}`)
    .join('\n');
}
