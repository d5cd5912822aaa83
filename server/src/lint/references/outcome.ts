import type { Block } from '../../model/markdown';
import type { Span } from '../../model/span';
import { quoteClaim } from '../claims/quote';
import type { CheckedStatement, Context, Fix, Page, Problem, Severity } from '../rule';
import { sentencesIn } from './mentions';

/** What came of looking up one reference or citation. With a severity, it is a problem. */
export type Outcome = Omit<CheckedStatement, 'span'> & { severity?: Severity; fixes?: Fix[] };

/** A context with code to look in. */
export type CodeContext = Context & Required<Pick<Context, 'code'>>;

/** One thing to look up. `look` gives undefined when it turns out to be no statement about the code. */
export interface Lookup {
  block: Block;
  span: Span;
  look(context: CodeContext): Promise<Outcome | undefined>;
}

export const confirmed = (evidence: string): Outcome => ({ verdict: 'confirmed', evidence });

export const notCheckable = (evidence: string): Outcome => ({ verdict: 'not-checkable', evidence });

/** Only an error refutes: after a warning, the page may still be right. */
export function notSo(severity: Severity | undefined, evidence: string, fixes?: Fix[]): Outcome {
  return { verdict: severity === 'error' ? 'refuted' : 'not-checkable', evidence, severity, fixes };
}

function quoteSentence({ block, span }: Lookup, page: Page): string {
  const whole = sentencesIn(block).find((sentence) => sentence.span.end > span.start)?.span ?? block.span;
  return quoteClaim({ sentence: whole, span }, page);
}

async function outcomeOf(lookup: Lookup, context: CodeContext): Promise<Outcome | undefined> {
  const { workingTree, code, signal } = context;
  signal?.throwIfAborted();
  const outcome = await lookup.look(context);
  if (!outcome?.severity || !workingTree) return outcome;
  const now = await lookup.look({ ...context, code: workingTree });
  if (now?.verdict !== 'confirmed') return outcome;
  if (outcome.severity !== 'error') return now;
  const evidence = `This holds in the working tree, but not at ${code.commit?.slice(0, 7)}, which the page names.`;
  return notSo('warning', `${evidence} ${outcome.evidence}`);
}

/** Looks them up together, so that their searches share one pass over the files, and reports each. */
export async function problemsOf(lookups: readonly Lookup[], page: Page, context: CodeContext): Promise<Problem[]> {
  const outcomes = await Promise.all(lookups.map((lookup) => outcomeOf(lookup, context)));
  const said = new Set<string>();
  return lookups.flatMap((lookup, index) => {
    const outcome = outcomes[index];
    if (!outcome) return [];
    const { verdict, evidence, severity, fixes } = outcome;
    context.report?.({ span: lookup.span, verdict, evidence });
    const { span, block } = lookup;
    // One paragraph or list item gets each finding once.
    const key = `${block.span.start} ${severity} ${evidence}`;
    const isRepeat = said.has(key);
    said.add(key);
    return severity && !isRepeat
      ? [{ span, severity, message: `${evidence} The page says: ${quoteSentence(lookup, page)}`, fixes }]
      : [];
  });
}

/** Replaces `old` where it last stands in the span. */
export function replaceIn(page: Page, span: Span, old: string, text: string): Fix {
  const at = page.text.slice(span.start, span.end).lastIndexOf(old);
  const start = span.start + at;
  return {
    title: `Change to ${text}`,
    edits: () => (at < 0 ? [] : [{ span: { start, end: start + old.length }, text }]),
  };
}
