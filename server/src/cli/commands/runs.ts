import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { listRuns, projectNameOf, summarise, type RunOnDisk } from '../../record/runs';
import { statsOf } from '../../view/stats';
import { locateWithRuns } from '../../adapters/moved-project';
import { describeStats } from '../learn/stats';
import { findRun, findReadableRun } from '../../app/run/find';
import { describeOutcome } from '../run/outcome';
import { gateLine, describeStart } from '../run/progress';
import { table } from '../run/terminal';
import { commandName, terminalCommand } from '../../system/command-names';
import { stagesOf } from '../../workflows';
import { UserError } from '../../system/errors';
import { loadPageData } from '../../view/picture/facts';
import { page, picture } from '../../view/picture/page';

interface Options {
  json?: boolean;
  all?: boolean;
  html?: string;
  stats?: boolean;
}

export async function runs(name: string | undefined, options: Options): Promise<void> {
  if (options.html !== undefined) return savePicture(name, options.html);
  const { project, repository } = await locateWithRuns(process.cwd());
  const found =
    name === undefined ? await listRuns(repository && !options.all ? project : undefined) : [await findRun(name)];
  if (options.stats) console.log(options.json ? JSON.stringify(statsOf(found), null, 2) : describeStats(found));
  else if (options.json) console.log(JSON.stringify(found.map(summarise), null, 2));
  else if (name !== undefined) console.log(found.map(detail).join(''));
  else
    console.log(
      found.length > 0
        ? overview(found, options.all ?? !repository)
        : `No runs yet. Start one with ${commandName('run', 'REQUEST')}.`,
    );
}

/** Two projects may each have a run of one name. */
function overview(found: RunOnDisk[], ofAll: boolean): string {
  const minute = new Intl.DateTimeFormat('sv', { dateStyle: 'short', timeStyle: 'short' });
  const rows = found.map(({ run, state }) => {
    if (!state) return [run, 'unreadable'];
    const started = minute.format(new Date(state.startedAt));
    const title = state.started.request.title + (state.started.scripted ? ' (scripted agent)' : '');
    return [run, state.status, state.stage, state.stop?.gate ?? '', started, title];
  });
  rows.unshift(['RUN', 'STATUS', 'STAGE', 'GATE', 'STARTED', 'REQUEST']);
  const projects = ['PROJECT', ...found.map(projectNameOf)];
  return table(ofAll ? rows.map((row, index) => row.toSpliced(1, 0, projects[index] ?? '')) : rows);
}

function detail(found: RunOnDisk): string {
  if (!found.state) return `${found.run} cannot be read: ${found.unreadable}\nRecord: ${found.record}`;
  const { state } = found;
  const stages = stagesOf(state).flatMap((stage) => {
    const gates = state.stages[stage]?.gates.map(({ gate, verdict }) => gateLine(process.stdout, gate, verdict)) ?? [];
    return gates.length > 0 ? [stage, ...gates].join('\n') : [];
  });
  return [describeStart(state), ...stages, describeOutcome(found)].join('\n\n');
}

async function savePicture(name: string | undefined, file: string): Promise<void> {
  if (name === undefined) throw new UserError(`Name the run to save: ${terminalCommand('runs RUN --html FILE')}.`);
  const found = await findReadableRun(name);
  const text = page(`${found.state.started.request.title} · Lineclear`, picture(await loadPageData(found, false)));
  await mkdir(dirname(resolve(file)), { recursive: true });
  await writeFile(file, text);
  console.log(`Saved ${found.run} as ${resolve(file)}`);
}
