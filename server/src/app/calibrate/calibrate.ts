import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createRecord } from '../../adapters/records';
import { missesOf, type Miss } from './misses';
import { readRealChange } from './real-change';
import { readInstructions, readRequest, openConfiguredProject } from '../run/inputs';
import { pinRun } from '../run/pin';
import { openPage } from '../../lint/page';
import { configSchema, runtimeFor, type Config } from '../../model/config';
import { UserError } from '../../system/errors';
import { RECORD_FILES } from '../../record/files';
import type { ReadableRun } from '../../record/runs';
import { changesBetween } from '../../repo/changes';
import { commitTree } from '../../repo/commit-tree';
import { git } from '../../repo/git';
import { resolveCommit, type Repository } from '../../repo/location';

export interface Calibration {
  run: ReadableRun;
  commit: string;
  /** Absent where the scoper gave neither a spec nor an escalation. `file` holds its answer, and `json` is the report. */
  result?: { misses: Miss[]; file: string; json: string };
}

/** Has the scoper plan a commit's feature on its parent, and compares that plan with the commit. */
export async function calibrateOn(
  given: string,
  options: { request?: string },
  drive: (record: string) => Promise<ReadableRun>,
): Promise<Calibration> {
  const { project, repository, config } = await openConfiguredProject();
  const commit = await resolveCommit(repository, given);
  if (!commit) throw new UserError(`"${given}" is no commit of this repository.`);
  const parent = await resolveCommit(repository, `${commit}^`);
  if (!parent) throw new UserError(`${given} has no parent here, so there is no code from before the feature.`);
  const [base, head] = [commitTree(repository, parent), commitTree(repository, commit)];
  const real = await readRealChange(await changesBetween(repository, parent, commit), base, head, config);
  if (real.added.length + real.touched.length === 0) throw new UserError(`${given} changes no file of this project.`);

  const asked = await (options.request
    ? readRequest(options.request, process.cwd(), project)
    : requestFrom(repository, commit));
  const { start, pinned } = await pinRun({
    project,
    repository,
    // The `copy` files tell the redactor what is secret. The scoper gets none, since they are newer than the commit.
    config: { ...scopeOnlyConfig(config), copy: config.copy },
    base: { ref: `${commit.slice(0, 7)}^`, commit: parent },
    request: { ...asked, id: 'calibration' },
    // From the parent commit, since the working tree's may describe the feature itself.
    instructions: await readInstructions(repository, commitTree({ ...repository, prefix: '' }, parent)),
  });
  pinned.config.copy = [];
  const notices = [
    ...(options.request ? [] : ["The request is the commit's message, which may give the design away."]),
    ...(config.sandbox ? [] : ['The sandbox is off, so nothing keeps the scoper from reading the real change.']),
  ];
  const record = await createRecord('calibration', { ...start, job: 'calibrate', notices }, pinned);
  const run = await drive(record);

  const { status, standing } = run.state;
  if (!standing.scope || (status !== 'clear' && status !== 'escalated')) return { run, commit };
  const isSpec = standing.scope.answer.kind === 'work';
  const file = isSpec ? RECORD_FILES.spec : standing.scope.file;
  const page = openPage(file, await readFile(join(record, file), 'utf8'), isSpec ? 'spec' : 'plan');
  const misses = missesOf(page, real, start.request.title);
  const json = JSON.stringify({ run: run.run, commit, status, record, misses }, null, 2);
  await writeFile(join(record, RECORD_FILES.calibration), json);
  return { run, commit, result: { misses, file: join(record, file), json } };
}

async function requestFrom({ root }: Repository, commit: string): Promise<{ title: string; body: string }> {
  const body = await git(['log', '-1', '--no-show-signature', '--format=%B', commit], { cwd: root });
  if (body.trim() === '') throw new UserError('That commit has no message. Give the request with --request.');
  return { title: body.split('\n', 1)[0] ?? '', body };
}

/** An old commit need not build today, and nothing here may reach a forge or a site. */
function scopeOnlyConfig(config: Config): Config {
  const { source, references, additive, attempts, budget, sandbox, allow } = config;
  const least = configSchema.parse({ version: 1, tests: 'none', review: { same_vendor: true } });
  const runtimes = { default: runtimeFor(config, 'scope') };
  return { ...least, source, references, additive, attempts, budget, sandbox, allow, runtimes };
}
