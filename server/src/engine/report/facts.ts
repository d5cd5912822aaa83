import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { checksFolder } from '../../model/layout';
import type { GateName } from '../../record/names';
import type { RunState } from '../../record/state';
import type { CheckRun, Verdict } from '../../record/verdict';
import { git } from '../../repo/git';
import { requestOf, type Run } from '../run';

// What the reviewer and the pull request are both told.

const EXCERPT_BYTES = 3000;

/** Each gate's last verdict. `prove` comes after the stages that it repeats, so its verdicts are the ones kept. */
export function latestVerdicts({ stages }: RunState): Map<GateName, Verdict> {
  const order = [
    stages.preflight,
    stages.scope,
    stages.implement,
    stages.verify,
    stages.document,
    stages.prove,
    stages.review,
  ];
  return new Map(order.flatMap((stage) => stage?.gates.map(({ gate, verdict }) => [gate, verdict] as const) ?? []));
}

export async function evidenceOf(run: Run): Promise<(CheckRun & { output: string })[]> {
  const runs = [...latestVerdicts(run.state).values()].flatMap(
    (verdict) => ('checks' in verdict && verdict.checks) || [],
  );
  const last = new Map(runs.map((check) => [`${check.item} ${check.variant}`, check]));
  return Promise.all(
    [...last.values()].map(async (check) => ({ ...check, output: await excerpt(run.record, check.capture) })),
  );
}

/** The end of a capture, where a check's verdict is. */
async function excerpt(record: string, capture: string): Promise<string> {
  const file = await open(join(record, capture));
  try {
    const position = Math.max(0, (await file.stat()).size - EXCERPT_BYTES);
    const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(EXCERPT_BYTES), position });
    const text = buffer.toString('utf8', 0, bytesRead).trimEnd();
    return position > 0 ? `[…the start is in ${capture}]\n${text}` : text;
  } finally {
    await file.close();
  }
}

/** Text alone, by path from the repository's root. */
export function diffOf(run: Run, from = run.base.commit, folder?: string): Promise<string> {
  const { root, prefix } = run.ports.store.repository;
  const paths = folder === undefined ? [] : ['--', prefix + folder];
  return git(['-c', 'core.quotePath=false', 'diff-tree', '-p', '--no-renames', from, run.state.work, ...paths], {
    cwd: root,
  });
}

/** How the checks differ from those that the implementer was first held to. */
export async function rewriteOfChecks(run: Run): Promise<string> {
  return run.state.frozen === undefined ? '' : diffOf(run, run.state.frozen, checksFolder(requestOf(run)));
}

export function disclosuresOf(state: RunState): string[] {
  const stages = Object.values(state.stages).flatMap(({ gates }) => gates);
  const told = new Set([
    ...stages.flatMap(({ verdict }) => (verdict.outcome === 'clear' && verdict.disclosures) || []),
    ...state.turns.flatMap(({ answer }) =>
      answer.kind === 'dispute' ? `The implementer disputed a check: ${answer.reason}` : [],
    ),
  ]);
  if (state.byHand.length > 0) told.add(`A person changed these by hand: ${[...new Set(state.byHand)].join(', ')}.`);
  return [...told];
}
