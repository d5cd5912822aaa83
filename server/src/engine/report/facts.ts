import { isTest } from '../../languages';
import { checksFolder } from '../../model/layout';
import { latestChecks } from '../../view/latest';
import { readTail } from '../../record/files';
import type { RunState } from '../../record/state';
import type { CheckRun } from '../../record/verdict';
import { changesBetween } from '../../repo/changes';
import { git } from '../../repo/git';
import { declarationOf } from '../../workflows';
import { STAGES } from '../../workflows/names';
import { requestOf, type Run } from '../run';

// What the reviewer and the pull request are both told.
import { failureOf } from './suite-failures';

const EXCERPT_BYTES = 3000;

export function evidenceOf(run: Run): Promise<(CheckRun & { output: string })[]> {
  const { state, record } = run;
  const checks = latestChecks(state);
  // Items that name tests share the suite's output. It is given once, where it shows why they failed on the base.
  const failing = checks.find(({ evidence, variant, passed }) => evidence && variant === 'base' && !passed);
  return Promise.all(
    checks.map(async (check) => {
      if (check.evidence !== undefined && check !== failing) return { ...check, output: check.evidence };
      if (check.evidence)
        return { ...check, output: `${check.evidence}\n${await failureOf(run, check, EXCERPT_BYTES)}` };
      const { text, cut } = await readTail(record, check.capture, EXCERPT_BYTES);
      return { ...check, output: cut ? `[…the start is in ${check.capture}]\n${text}` : text };
    }),
  );
}

/** The work as a patch, with no binary contents. Its paths are from the repository's root. */
export function diffOfWork(run: Run, from = run.base.commit, only: string[] = []): Promise<string> {
  const { root, prefix } = run.ports.store.repository;
  const paths = only.length === 0 ? [] : ['--', ...only.map((path) => prefix + path)];
  return git(['-c', 'core.quotePath=false', 'diff-tree', '-p', '--no-renames', from, run.state.work, ...paths], {
    cwd: root,
  });
}

/** A diff from the checks that the implementer first had to pass, at the commit `frozen`, to those of today. */
export async function rewriteOfChecks(run: Run): Promise<string> {
  const { frozen, reproduced } = run.state;
  if (frozen === undefined) return '';
  // The implementer of a fix may add tests, so only what the verifier changed later is a rewrite of them.
  const later = reproduced === undefined ? [] : await changesBetween(run.ports.store.repository, frozen, reproduced);
  const tests = later.map(({ path }) => path).filter((path) => isTest(path));
  return diffOfWork(run, frozen, [checksFolder(requestOf(run)), ...tests]);
}

export function disclosuresOf(state: RunState): string[] {
  // The gates of a reproduction see half the work, and each judges the whole later.
  const whole = STAGES.filter((stage) => !declarationOf(state, stage)?.reproduces);
  const stages = whole.flatMap((stage) => state.stages[stage]?.gates ?? []);
  const told = new Set([
    ...stages.flatMap(({ verdict }) => (verdict.outcome === 'clear' && verdict.disclosures) || []),
    ...state.turns.flatMap(({ answer }) =>
      answer.kind === 'dispute' ? `The implementer disputed a check: ${answer.reason}` : [],
    ),
  ]);
  if (state.byHand.length > 0) told.add(`A person changed these by hand: ${[...new Set(state.byHand)].join(', ')}.`);
  return [...told];
}
