import * as z from 'zod';
import type { Answer, Review } from '../../record/events';

const word = z.string().trim().toLowerCase();

const reviewSchema = z.object({
  verdict: word.pipe(z.enum(['approve', 'changes'])),
  findings: z
    .array(
      z.object({
        message: z.string().min(1),
        file: z.string().min(1).optional().catch(undefined),
        line: z.coerce.number().int().positive().optional().catch(undefined),
        // A severity that we do not know blocks.
        severity: word.pipe(z.enum(['blocking', 'nit'])).catch('blocking'),
      }),
    )
    .nullish()
    .transform((findings) => findings ?? []),
});

/** Each outermost `{"…}` in the text that is JSON. */
export function objectsIn(text: string): object[] {
  const objects: object[] = [];
  const opening = /\{\s*"/g;
  const token = /"(?:[^"\\\n]|\\.)*"?|[{}]/g;
  for (let open = opening.exec(text); open; open = opening.exec(text)) {
    token.lastIndex = open.index;
    let [depth, end] = [0, text.length];
    for (let next = token.exec(text); next; next = depth > 0 ? token.exec(text) : null) {
      depth += Number(next[0] === '{') - Number(next[0] === '}');
      if (depth === 0) end = token.lastIndex;
    }
    opening.lastIndex = end;
    try {
      objects.push(JSON.parse(text.slice(open.index, end)) as object);
    } catch {
      objects.push(/"verdict"/.test(text.slice(open.index, end)) ? { verdict: null } : {});
    }
  }
  return objects;
}

/** Whether a review has findings under another key, such as `issues`, where they would be ignored. */
function hidesFindings(object: object): boolean {
  return Object.entries(object).some(
    ([key, value]) =>
      key !== 'findings' &&
      Array.isArray(value) &&
      value.length > 0 &&
      (!('findings' in object) || /block|issue|problem|error/i.test(key)),
  );
}

export function readReview(text: string): Answer {
  const verdicts = objectsIn(text).filter((object) => 'verdict' in object);
  const results = verdicts.map((object) => reviewSchema.safeParse(object));
  const reviews = results.flatMap(({ data }): Review[] => (data ? [data] : []));
  const [review] = reviews;
  const form = '{ "verdict": "approve" or "changes", "findings": [{ "file", "line", "message", "severity" }] }';
  // In mid-sentence, a verdict is quoted rather than given.
  const isDoubtful = review?.verdict === 'approve' && (verdicts.some(hidesFindings) || !/\}[^\w\n]{0,20}$/m.test(text));
  if (!review || reviews.length < results.length || isDoubtful) {
    return { kind: 'unusable', reason: `The review cannot be read. Answer with one JSON object: ${form}.` };
  }
  if (new Set(reviews.map((each) => JSON.stringify(each))).size > 1) {
    return { kind: 'unusable', reason: 'The answer holds reviews that differ. Answer with exactly one.' };
  }
  return { kind: 'review', review };
}
