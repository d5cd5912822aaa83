import { findingOf, type Remark } from '../../record/hosted';
import { describeFinding } from '../../record/verdict';
import { changesBetween } from '../../repo/changes';
import { shorten } from './markdown';
import type { Run } from '../run';

/** "Won't fix" and "not an issue" give no reason. Whether a longer one holds is for the reviewer to judge. */
const MIN_REASON_WORDS = 6;

/** The implementer's line on a comment: `**ANSWER l12:** the reason`, or `- FIXED comment [c3]: how`. */
const STATEMENT = /^[ \t>*_`-]*(ANSWER|FIXED) +(?:comment +)?\[?(\w+)\]?[*_`]* ?:[*_`]*(.*)$/gim;

export const UNMET = 'Nothing was changed for it, and no reason was given.';

export interface Outcome {
  remark: Remark;
  /** What became of it. Absent while it is neither fixed nor answered. */
  result?: string;
}

/** A fix is seen in the diff, and never taken on the implementer's word. */
export async function outcomesOf({ state, journal, ports }: Run): Promise<Outcome[]> {
  if (state.remarks.length === 0) return [];
  const said = new Map<string, { isAnswer: boolean; text: string }>();
  for (const { file } of state.turns.filter(({ role }) => role === 'implement')) {
    for (const [, word = '', id = '', text = ''] of (await journal.read(file)).matchAll(STATEMENT))
      said.set(id.toLowerCase(), { isAnswer: word.toUpperCase() === 'ANSWER', text: shorten(text.trim(), 1500) });
  }

  const outcomes: Outcome[] = [];
  for (const { remark, work } of state.remarks) {
    const statement = said.get(remark.id);
    const changed = (await changesBetween(ports.store.repository, work, state.work)).map(({ path }) => path);
    const isFileChanged = remark.file === undefined ? changed.length > 0 : changed.includes(remark.file);
    let result: string | undefined;
    if (statement?.isAnswer && statement.text.split(/\s+/).length >= MIN_REASON_WORDS) {
      result = `The implementer answers: ${statement.text}`;
    } else if (!statement?.isAnswer && (isFileChanged || (statement && changed.length > 0))) {
      const files = shorten(changed.map((path) => `\`${path}\``).join(', '), 500);
      const how = statement ? ` The implementer says: ${statement.text}` : '';
      result = `Since this comment, ${state.work.slice(0, 12)} changes ${files}.${how}`;
    }
    outcomes.push({ remark, result });
  }
  return outcomes;
}

/** For the reviewer, who judges whether each fix or reason meets its comment. */
export async function describeOutcomes(run: Run): Promise<string[]> {
  return (await outcomesOf(run)).map(
    ({ remark, result = UNMET }) => `On the pull request: ${describeFinding(findingOf(remark))}\n${result}`,
  );
}
