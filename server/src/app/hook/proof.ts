import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sandboxObstacle } from '../../adapters/exec/sandbox';
import { commitWorkingTree, type WorkingTreeCommit } from '../../adapters/git/working-tree';
import { createSecrets } from '../../adapters/secrets';
import type { Subject } from '../../engine/gate';
import { subjectFor, treeOf } from '../../engine/subject';
import { proofOf } from '../../gates/mutants/proof';
import { secretsGate } from '../../gates/secrets.gate';
import { isMarkdown } from '../../lint/kind';
import { loadConfig } from '../../lint/settings';
import type { Config } from '../../model/config';
import { LOCAL_CONFIG_FILE } from '../../model/layout';
import { checkoutsFolder, storeFolder } from '../../record/home';
import { describeFinding } from '../../record/verdict';
import { changesBetween, type Change } from '../../repo/changes';
import { commitTree } from '../../repo/commit-tree';
import { git } from '../../repo/git';
import type { Repository } from '../../repo/location';
import { readText, type Tree } from '../../repo/tree';
import { commandName, terminalCommand } from '../../system/command-names';
import { messageOf, UserError } from '../../system/errors';
import { readTextFile } from '../../system/read-text';
import { remove } from '../../system/remove';
import { caveatOf } from '../../view/proof';
import { counted } from '../../view/prose';
import { configAt } from '../run/prove';
import { secretsOf, withTemporarySession } from '../session';
import { keyOf } from './key';
import type { HookFinding } from './findings';
import { timeLimitOf, type Job } from './job';
import { judgeTests } from './tests';

export const NOT_ALLOWED = `No test was run: ${commandName('init')} in this project allows that on this machine.`;

/** The files on disk, against those before the agent's changes. */
export interface Work {
  job: Job;
  repository: Repository;
  /** A folder for captures. It is in no list of runs, and goes when the work has been judged. */
  record: string;
  /** A repository that reads both commits. */
  holder: Repository;
  base: string;
  commit: string;
  tree: string;
  changes: Change[];
}

export interface Outcome {
  findings: HookFinding[];
  /** Sentences for the person. */
  summary: string[];
}

export async function withWork<Result>(
  job: Job,
  repository: Repository,
  start: WorkingTreeCommit,
  use: (work: Work) => Promise<Result>,
): Promise<Result> {
  const record = await mkdtemp(join(job.folder, 'proof-'));
  try {
    const earlier = start.repository.root === repository.root ? undefined : start;
    const { repository: holder, commit } = await commitWorkingTree(repository, storeFolder(record), earlier);
    const [tree, changes] = await Promise.all([
      git(['rev-parse', `${commit}^{tree}`], { cwd: holder.root }),
      changesBetween(holder, start.commit, commit),
    ]);
    return await use({ job, repository, record, holder, base: start.commit, commit, tree, changes });
  } finally {
    await Promise.all([remove(checkoutsFolder(record)), rm(record, { recursive: true, force: true })]);
  }
}

/** The config from before the change, so that the change cannot choose its own tests. Only the person turns the sandbox off. */
async function configFor({ job, holder, base }: Work): Promise<Config> {
  const { project, allowance } = job.place;
  const local = readTextFile(join(project, LOCAL_CONFIG_FILE), LOCAL_CONFIG_FILE);
  const config =
    (await configAt(holder, { ref: 'the base', commit: base }, local)) ?? (await loadConfig(project)).config;
  const mutants_seconds = Math.min(config.budget.mutants_seconds, Math.ceil(timeLimitOf(job) / 3));
  return {
    ...config,
    sandbox: config.sandbox || allowance?.sandbox !== false,
    budget: { ...config.budget, mutants_seconds },
  };
}

async function lineAt(head: Tree, file = '', line = 0): Promise<string> {
  const text = file.startsWith('../') ? undefined : await readText(head, file);
  return text?.split('\n')[line - 1]?.trim() ?? '';
}

async function findSecrets(work: Work, config: Config | undefined): Promise<HookFinding[]> {
  const { job, holder, base, commit, changes } = work;
  const secrets = config ? await secretsOf(job.place.project, config) : createSecrets({ files: [], env: process.env });
  const verdict = await secretsGate({ store: { repository: holder }, base: { commit: base }, changes, secrets });
  const head = commitTree(holder, commit);
  return Promise.all(
    (verdict.outcome === 'failed' ? verdict.findings : []).map(async (found) => ({
      kind: 'secret' as const,
      key: keyOf('secret', found.file ?? '', await lineAt(head, found.file, found.line)),
      text: describeFinding(found),
    })),
  );
}

async function tryFaults(subject: Subject): Promise<Outcome> {
  if (subject.config.budget.mutants_seconds === 0) return { findings: [], summary: [] };
  const { proof, noticed, hasCode } = await proofOf(subject);
  const findings = await Promise.all(
    proof.unproved.map(async ({ file, line, fault }) => ({
      kind: 'unproved' as const,
      key: keyOf(file, fault, await lineAt(subject.head, file, line)),
      text: `${file}:${line}: ${fault}`,
    })),
  );
  const caveat = caveatOf(proof);
  const faults = `The tests noticed ${counted(noticed, 'fault')} put into the changed lines${caveat ? `; ${caveat}` : ''}.`;
  return { findings, summary: hasCode ? [faults, ...proof.notJudged.slice(0, 1)] : [] };
}

/** Adds to `outcome` as it goes, so that what is known at the time limit is not lost. */
async function runTests(work: Work, config: Config, signal: AbortSignal, outcome: Outcome): Promise<void> {
  const { job, repository, record, base, commit } = work;
  const obstacle = config.sandbox && (await sandboxObstacle());
  if (obstacle)
    throw new UserError(`${obstacle} The hook also needs ${terminalCommand('init --no-sandbox')} for that.`);
  const options = { project: job.place.project, repository, config, base, work: commit, record, signal, isBrief: true };
  await withTemporarySession(options, async (ports) => {
    const tests = await judgeTests(await subjectFor({ config, ports, record, base: treeOf(ports, base) }, commit));
    signal.throwIfAborted();
    outcome.findings.push(...tests.findings);
    outcome.summary.push(...(tests.summary ? [tests.summary] : []));
    if (!tests.green) return;
    const faults = await tryFaults(tests.green);
    signal.throwIfAborted();
    outcome.findings.push(...faults.findings);
    outcome.summary.push(...faults.summary);
  });
}

/** Looks for secrets. In a project that is allowed, it then runs the tests, and tries faults in the changed lines. */
export async function proveWork(work: Work, signal: AbortSignal): Promise<Outcome> {
  const config = work.job.place.allowance && (await configFor(work));
  const outcome: Outcome = { findings: await findSecrets(work, config), summary: [] };
  if (work.changes.every(({ path }) => isMarkdown(path))) return outcome;
  if (!config) return { ...outcome, summary: [NOT_ALLOWED] };
  try {
    await runTests(work, config, signal, outcome);
  } catch (error) {
    const why = signal.aborted ? `The time limit of ${timeLimitOf(work.job)} seconds came.` : messageOf(error);
    outcome.summary.push(`The proof could not be finished. ${why}`);
  }
  return outcome;
}
