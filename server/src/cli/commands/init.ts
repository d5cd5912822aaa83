import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { confirm } from '@clack/prompts';
import { sandboxObstacle } from '../../adapters/exec/sandbox';
import { installedAgents } from '../../adapters/runtimes';
import { adviceFor, obstaclesFor, type Machine } from '../../app/init/advice';
import { parseAnswers, withAnswers } from '../../app/init/answers';
import { configText } from '../../app/init/config-text';
import { detect, nearestProject, type Detected } from '../../app/init/detect';
import { forgeText, type ForgeChoice } from '../../app/init/forge';
import { applyInitPlan, previewsOf, planInit, planWorkflow } from '../../app/init/plan';
import { allowanceOf, allowProject } from '../../app/hook/place';
import { installPlugin } from '../../app/plugin/install';
import { isInstalled } from '../../system/programs';
import { diffOfUpgrade } from '../../app/init/upgrade';
import { CONFIG_FILE } from '../../model/config';
import { UserError } from '../../system/errors';
import { REQUESTS_FOLDER } from '../../model/layout';
import { locateProject, type Repository } from '../../repo/location';
import { agrees, askAnswers, askChoices, preview } from '../init/questions';
import { canAsk, withoutControlCodes } from '../run/terminal';
import { commandName } from '../../system/command-names';

export interface InitOptions extends ForgeChoice {
  workflow?: string;
  yes?: boolean;
  plugin?: boolean;
  sameVendor?: boolean;
  sandbox: boolean;
  detect?: boolean;
  preview?: boolean;
  upgrade?: boolean;
  answers?: string;
  json?: boolean;
}

export async function init(options: InitOptions): Promise<void> {
  if (!isInstalled('git')) throw new UserError('git is not on PATH. Install it, and try again.');
  const { project: located, repository } = await locateProject(process.cwd());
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

  const interactive = !options.yes && !options.preview && canAsk();
  const fresh = configured ? undefined : await firstConfig({ project, repository, machine, interactive }, options);
  const plan = await planInit(project, fresh, options.upgrade);
  const { config, files, appended, upgrades } = plan;
  const keepsWorkflow = options.workflow !== undefined && !(await planWorkflow(project, plan, options.workflow));
  const drafts = previewsOf(project, { ...plan, upgrades: options.preview && options.upgrade ? upgrades : [] });
  if (options.preview) return console.log(JSON.stringify(drafts, null, 2));
  const say = options.json ? console.error : console.log;
  if (fresh && !interactive) say(`Found in ${project}:\n${summary(fresh.found, machine)}\n`);
  if (interactive && drafts.length > 0) await preview(new Map(drafts.map(({ path, text }) => [path, text])));
  for (const upgrade of upgrades) say(withoutControlCodes(await diffOfUpgrade(upgrade)));
  const upgrading =
    upgrades.length > 0 &&
    (options.upgrade ?? (interactive && (await agrees('Make these changes? Your own edits stay.'))));
  await applyInitPlan(project, { ...plan, upgrades: upgrading ? upgrades : [] });
  // A config that came with the repository does not turn the hook's sandbox off.
  const isChoice = !configured || !options.sandbox || allowanceOf(project)?.sandbox === false;
  allowProject(project, { sandbox: config.sandbox || !isChoice });

  if (configured) say(`Kept  ${CONFIG_FILE}`);
  for (const path of files.keys()) say(`Wrote ${path}`);
  for (const { path } of upgrading ? upgrades : []) say(`Upgraded ${path}`);
  for (const path of appended.keys()) say(`Added to ${path}, which keeps checks and agent files out of releases`);
  if (plan.settings) say(`Added to ${plan.settings.path} the deny rules that it lacked`);
  if (keepsWorkflow) say('Kept the workflow that is there');
  const installs = options.plugin ? await installPlugin() : [];
  for (const { text } of installs.filter(({ ok }) => ok)) say(text);
  const advice = [
    ...installs.flatMap(({ ok, text }) => (ok ? [] : withoutControlCodes(text))),
    ...(interactive ? [] : obstaclesFor(project, config, machine)),
    ...(await adviceFor(project, config)),
  ];
  if (configured && ((options.sameVendor && !config.review.same_vendor) || (!options.sandbox && config.sandbox)))
    advice.unshift('`--same-vendor` and `--no-sandbox` apply only to a new config. Edit yours by hand.');
  if (configured && (options.forge ?? options.reviewer))
    advice.unshift('`--forge` and `--reviewer` apply only to a new config. Set `forge` in yours by hand.');
  if (configured && options.answers) advice.unshift('`--answers` applies only to a new config. Edit yours by hand.');
  if (upgrades.length > 0 && !upgrading)
    advice.unshift(
      `The agent files have the changes above to take up. ${commandName('init', '--upgrade')} makes them, and keeps your edits.`,
    );
  if (options.json) return console.log(JSON.stringify({ advice }));
  for (const line of advice) console.log(`\n! ${line}`);
  const isChecked = interactive && (await checkSetUp(project));
  const steps = [
    `Read ${CONFIG_FILE}, above all \`additive\`, and commit these files.`,
    ...(isChecked
      ? []
      : [`${commandName('doctor')} and ${commandName('drill')} check the set-up, and spend no tokens.`]),
    `Save a request as ${REQUESTS_FOLDER}/<id>.md, then ${commandName('run', '<id>')}.`,
  ];
  console.log(`\nNext:${steps.map((step, index) => `\n  ${index + 1}. ${step}`).join('')}`);
}

async function firstConfig(
  {
    project,
    repository,
    machine,
    interactive,
  }: { project: string; repository: Repository; machine: Machine; interactive: boolean },
  options: InitOptions,
): Promise<{ found: Detected; text: string }> {
  const given = withAnswers(await detect(project, repository), parseAnswers(options.answers ?? '{}', project));
  const found = interactive ? withAnswers(given, await askAnswers(given, project)) : given;
  const choices = await askChoices(options, machine, interactive);
  return { found, text: configText(found, choices) + (await forgeText(repository, options)) };
}

/**
 * Whether `doctor` and the drill both passed. Neither spends a token, but the drill runs the project's own commands, so it
 * waits for a yes. The files are written whatever they find, so neither sets the exit code.
 */
async function checkSetUp(project: string): Promise<boolean> {
  process.chdir(project);
  console.log();
  await (await import('./doctor')).doctor();
  const drills =
    process.exitCode === 0 &&
    (await confirm({ message: 'Run the drill? It plants faults in a copy, and runs your tests.' })) === true;
  try {
    if (drills) await (await import('./drill')).drill({});
    return drills && process.exitCode === 0;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    console.error(withoutControlCodes(error.message));
    return false;
  } finally {
    process.exitCode = 0;
  }
}

function summary(found: Detected, { agents }: Machine): string {
  const { base, source, setup, tests, register, edit, protect, docs } = found;
  const rows = {
    base,
    source,
    setup,
    static: found.static,
    tests,
    register: register.map(({ file }) => file),
    edit,
    protect,
    docs,
    ...(found.wordpress && { site: found.site?.summary }),
    agents,
  };
  return Object.entries(rows)
    .map(([name, value]) => `  ${name.padEnd(9)}${[value].flat().join(', ') || '(none)'}`)
    .join('\n');
}
