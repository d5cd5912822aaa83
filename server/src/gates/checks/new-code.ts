import { posix } from 'node:path';
import type { Subject } from '../../engine/gate';
import type { Overlay } from '../../engine/ports';
import { languageOf } from '../../languages';
import { withOtherData } from '../../languages/other-data';
import type { AcceptanceItem } from '../../model/acceptance';
import type { GitEntry } from '../../repo/changes';
import { readText } from '../../repo/tree';
import { lineDiff, type Line } from '../line-diff';
import { isProductFile, type Lines } from '../reach/changed-lines';
import type { Reach } from '../reach/reach';
import { PROSE } from './variants';

/** An item such as "the new report is listed in the help", which a table's entry meets. */
const SAYS_IT_IS_OFFERED = /\b(list(s|ed|ing)?|help|usage|menu|registered|exported|offer(s|ed)|available|among)\b/i;

export const ONLY_LOADS =
  'runs none of the new code: to load a file, or to see that a name exists, is not to run it. Have the product do what the item says, and assert on what it gives.';

/** What the checks or the named tests of ordinary items ran, and ways to ask one of them more. */
interface Trial {
  proof: 'check' | 'test';
  lines: Lines;
  reaches: ReadonlyMap<AcceptanceItem, Reach>;
  failsWith(item: AcceptanceItem, overlay: Overlay): Promise<boolean>;
}

/** The items whose proof runs none of the new code, and what must be said of those that are let through. */
export async function itemsThatOnlyLoad(
  subject: Subject,
  trial: Trial,
): Promise<{ idle: AcceptanceItem[]; disclosures: string[] }> {
  const idle: AcceptanceItem[] = [];
  const disclosures: string[] = [];
  const measured = [...trial.reaches.keys()].map(({ number }) => number);
  // An item with the other kind of proof is held to the same.
  const isRunByAny =
    [...trial.reaches.values()].some(({ didWork }) => didWork) ||
    subject.request?.spec.acceptance.some(
      ({ kind, number, text }) => kind === 'ordinary' && !measured.includes(number) && !SAYS_IT_IS_OFFERED.test(text),
    );
  for (const [item, reach] of trial.reaches) {
    if (reach.didWork) continue;
    const say = (what: string): void => void disclosures.push(`The ${trial.proof} of item ${item.number} ${what}.`);
    if (reach.doubt !== undefined) say(`may run none of the new code, which could not be measured: ${reach.doubt}`);
    else if (isRunByAny && SAYS_IT_IS_OFFERED.test(item.text))
      say('calls none of the new code: it shows only that the feature is offered');
    else if (await onlyRemovesSomewhere(subject)) say('runs no new line, and may rest on a line that was taken out');
    else if (await restsOnData(subject, trial, item, reach))
      say('calls no new function. It rests on new data, or on a file whose lines cannot be measured');
    else idle.push(item);
  }
  return { idle, disclosures };
}

/** Whether the item's proof fails with other values in the new constants and tables, and without what takes no probes. */
async function restsOnData(subject: Subject, trial: Trial, item: AcceptanceItem, reach: Reach): Promise<boolean> {
  const texts = await Promise.all(subject.changes.map(({ path }) => readText(subject.head, path)));
  const changes = subject.changes.filter(
    ({ path }, at) => isProductFile(subject, path, texts[at] ?? '') && !PROSE.test(path),
  );
  const names = changes.flatMap(({ path, before }) => (before ? [] : posix.parse(path).name));
  const overlay = new Map<string, string | GitEntry | undefined>();
  for (const { path, before } of changes) {
    const lines = trial.lines.get(path) ?? [];
    const source = reach.measures(path) ? await readText(subject.head, path) : undefined;
    const other = source && (await withOtherData(languageOf(path, source), source, lines, names));
    if (source === undefined) overlay.set(path, before);
    else if (other) overlay.set(path, other);
  }
  return overlay.size > 0 && trial.failsWith(item, overlay);
}

/** Whether the change takes code out of the product and puts none in its place. No probe can stand there. */
async function onlyRemovesSomewhere(subject: Subject): Promise<boolean> {
  for (const { path, before } of subject.changes) {
    if (!before || !languageOf(path).probing || !isProductFile(subject, path)) continue;
    const [old = '', now = ''] = await Promise.all([readText(subject.base, path), readText(subject.head, path)]);
    const { removed, added } = lineDiff(old, now);
    const filled = new Set(gapsOf(added, now));
    if (gapsOf(removed, old).some((gap) => !filled.has(gap))) return true;
  }
  return false;
}

/** For each changed line, how many lines that both versions share stand before it. */
function gapsOf(changed: Line[], source: string): number[] {
  const ranks = new Map(lineDiff('', source).added.map(({ line }, rank) => [line, rank]));
  return changed.map(({ line }, index) => (ranks.get(line) ?? 0) - index);
}
