import { join, relative } from 'node:path';
import { ownedSourcesFile } from '../../wordpress/setup/agent-files';
import { shellWords } from '../../wordpress/setup/files';
import { makePlan } from '../../wordpress/setup/planner';
import type { SetupPlan } from '../../wordpress/setup/plan';
import { isRoot, openSite } from '../../wordpress/setup/record';
import { tokenFile } from '../../wordpress/setup/tokens';
import { applyPlan, isRecordDue, siteToSetUp, type SetupFlags } from '../../wordpress/setup/setup';
import { refuseInsideStage } from '../../app/run/find';
import { commandLine, commandName } from '../../system/command-names';

export async function setup(options: SetupFlags & { dryRun?: boolean; rotateAiGatewayToken?: boolean }): Promise<void> {
  const { dryRun, rotateAiGatewayToken: rotate, ...flags } = options;
  if (!dryRun) refuseInsideStage('Setting up a site');
  const first = await makePlan(siteToSetUp(flags), rotate);
  const due = dueIn(first);
  if (due.length === 0) console.log('Nothing to change.');
  if (dryRun) {
    if (due.length > 0) console.log(['The plan. Nothing was changed.', ...due].join('\n  '));
    return print(remarks(first, first.afterwards));
  }
  if (first.steps.length === 0) for (const says of due) console.log(says);
  const last = await applyPlan(first, ({ says }) => console.log(says), rotate);
  print([...summary(last), ...remarks(last, first.afterwards)]);
  if (last.problems.length > 0) process.exitCode = 1;
}

export async function status({ wpPath, json }: { wpPath?: string; json?: boolean }): Promise<void> {
  const plan = await makePlan(siteToSetUp({ wpPath: openSite(wpPath).path }));
  const { site, notes, problems } = plan;
  const due = dueIn(plan);
  const ok = due.length + problems.length === 0;
  process.exitCode = ok ? 0 : 1;
  if (json)
    return console.log(
      JSON.stringify(
        { ok, path: site.path, state: site.state, ...site.view, runtimes: site.choices.runtime, due, problems, notes },
        null,
        2,
      ),
    );
  const verdict: Row = ok
    ? ['ok', 'The site is as set-up would leave it.']
    : ['', `Run ${commandName('site setup')} for what is due.`];
  print([
    ...summary(plan),
    ...due.map((says): Row => ['due', says]),
    ...remarks(plan, []),
    ...(ok || due.length > 0 ? [verdict] : []),
  ]);
}

type Row = [label: string, text: string | false | undefined];

function dueIn(plan: SetupPlan): string[] {
  return [
    ...plan.steps.map(({ says }) => says),
    ...(isRecordDue(plan) ? [`Record the choices in ${plan.site.state}`] : []),
  ];
}

function summary({ site, restarts }: SetupPlan): Row[] {
  const { view, choices, path, state } = site;
  if (!view) return [];
  const isOwned = view.mode === 'owned';
  const editable = [...view.owned, ...view.uncaptured].map((each) => relative(path, each)).join(', ') || 'nothing';
  const asRoot = isRoot() && !choices.local && 'root. --migrate-non-root gives the agent a user of its own.';
  return [
    ['Site', `${path}, at ${view.url}`],
    ['Admin', choices.domain && `admin, with the password in ${tokenFile(site, 'admin')}`],
    ['Runtimes', choices.runtime.join(', ')],
    ['Source', isOwned ? `owned. Editable: ${editable}` : 'workspace. Installed source is read-only.'],
    ['Owned set', isOwned && ownedSourcesFile(site)],
    ['Pipeline', view.project],
    ['Guidance', join(path, 'AGENTS.md')],
    ['Memory', join(view.memory[0]?.path ?? '', '../..')],
    ['State', state],
    ['User', choices.serviceUser ?? asRoot],
    ['Chat', view.chat],
    ['Start', commandLine('site agent', '--wp-path', shellWords([path]))],
    ...restarts.map((command): Row => ['Restart', command]),
  ];
}

function remarks({ notes, problems }: SetupPlan, more: string[]): Row[] {
  return [
    ...[...new Set([...more, ...notes])].map((note): Row => ['note', note]),
    ...problems.map((text): Row => ['problem', text]),
  ];
}

function print(rows: Row[]): void {
  const lines = rows.flatMap(([label, text]) => (text ? [label.padEnd(10) + text] : []));
  if (lines.length > 0) console.log(`\n${lines.join('\n')}`);
}
