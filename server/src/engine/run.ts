import { specPath } from '../model/layout';
import { parseSpec } from '../model/spec';
import type { RunState, Turn } from '../record/state';
import type { Verdict } from '../record/verdict';
import { readExactText, type Tree } from '../repo/tree';
import type { StageGateName } from '../workflows/stages';
import type { Subject } from './gate';
import type { Journal } from './journal';
import type { Pinned } from './pinned';
import { subjectFor, treeOf, type RunContext } from './subject';
import { declarationOf } from '../workflows';

/** A run, as the process that drives it holds it. */
export interface Run extends RunContext {
  pinned: Pinned;
  journal: Journal;
  state: RunState;
  signal: AbortSignal;
  gates: Record<StageGateName, RunGate>;
  /** Clear verdicts of the slow gates, by the files that they were given. */
  clearVerdicts: Map<string, Verdict>;
}

/** A gate as a run calls it. `turn` is the agent's turn in this stage, if it has one. A gate that throws has failed. */
export type RunGate = (subject: Subject, run: Run, turn: Turn | undefined) => Verdict | Promise<Verdict>;

export function requestOf({ state }: Run): string {
  return state.started.request.id;
}

export function branchFor(request: string): string {
  return `lineclear/${request}`;
}

const specTexts = new WeakMap<Tree, Promise<string | undefined>>();

export async function specOf(run: Run): Promise<{ path: string; text: string } | undefined> {
  const path = declarationOf(run.state, 'scope') ? specPath(requestOf(run)) : run.pinned.spec?.path;
  if (path === undefined) return undefined;
  const tree = treeOf(run.ports, run.state.work);
  if (!specTexts.has(tree)) specTexts.set(tree, readExactText(tree, path));
  const text = await specTexts.get(tree);
  // What `prove` pinned is redacted, so it serves only for a spec that is not committed.
  return text === undefined ? run.pinned.spec : { path, text };
}

/** The work as it stands. */
export async function subjectOf(run: Run): Promise<Subject> {
  const file = await specOf(run);
  const spec = file && parseSpec(file.text).spec;
  const subject = await subjectFor(run, run.state.work, spec && { id: requestOf(run), spec }, run.state.waived);
  return { ...subject, hasNoConfig: run.pinned.hasNoConfig, ...(spec?.isEdit && { approved: run.state.approved }) };
}
