import * as z from 'zod';
import { objectsIn } from '../../engine/answers/review';

export const SHORTLIST_LENGTH = 10;
const MAX_REASON_LENGTH = 500;

const id = z.union([z.string(), z.number()]).transform((given) =>
  String(given)
    .trim()
    .replace(/^#(?=\d+$)/, ''),
);
const number = z.union([z.number(), z.string().trim().min(1).transform(Number)]).pipe(z.number());
const word = z.string().trim().toLowerCase();
const reason = z
  .string()
  .trim()
  .min(1)
  .transform((text) => text.replace(/\s+/g, ' ').slice(0, MAX_REASON_LENGTH));
const listOf = <Entry extends z.ZodType>(entry: Entry): z.ZodType<z.output<Entry>[]> =>
  z
    .array(entry)
    .nullish()
    .transform((entries) => entries ?? []);

const answerSchema = z.object({
  shortlist: z.array(
    z.object({
      id,
      score: number.pipe(z.number().min(0).max(100)),
      votes: number,
      duplicates: listOf(id),
      fit: word.pipe(z.enum(['high', 'medium', 'low', 'unsure'])).catch('unsure'),
      additive: z
        .union([z.boolean().transform((likely) => (likely ? 'likely' : 'unlikely')), word])
        .pipe(z.enum(['likely', 'unlikely', 'unsure']))
        .catch('unsure'),
      reasons: z.preprocess((given) => [given].flat().slice(0, 5), z.array(reason).min(1)),
    }),
  ),
  attention: listOf(z.object({ id, reason })),
});
export type TriageAnswer = z.output<typeof answerSchema>;

/** The shortlist, held against the votes of the requests that the agent was shown. */
export function checkAnswer(text: string, votes: ReadonlyMap<string, number>): TriageAnswer | { findings: string[] } {
  const given = objectsIn(text).filter((object) => 'shortlist' in object);
  if (new Set(given.map((each) => JSON.stringify(each))).size !== 1)
    return { findings: ['The answer must hold exactly one JSON object with a `shortlist`.'] };
  const { data, error } = answerSchema.safeParse(given[0]);
  if (!data) return { findings: error.issues.map(({ path, message }) => `${path.join('.')}: ${message}.`) };

  const findings: string[] = [];
  const { shortlist, attention } = data;
  if (shortlist.length > SHORTLIST_LENGTH)
    findings.push(`The shortlist has ${shortlist.length} entries, and may have ${SHORTLIST_LENGTH}.`);
  const ranked = shortlist.flatMap((entry) => [entry.id, ...entry.duplicates]);
  for (const each of new Set([...ranked, ...attention.map((entry) => entry.id)])) {
    if (!votes.has(each)) findings.push(`"${each}" is not one of the open requests that you were given.`);
    else if (ranked.indexOf(each) !== ranked.lastIndexOf(each))
      findings.push(`"${each}" is on the shortlist more than once, as an entry or a duplicate.`);
  }
  for (const entry of shortlist) {
    const sum = [entry.id, ...entry.duplicates].reduce((total, each) => total + (votes.get(each) ?? NaN), 0);
    if (!Number.isNaN(sum) && sum !== entry.votes)
      findings.push(`"${entry.id}" and its duplicates have ${sum} votes on the board, not ${entry.votes}.`);
  }
  return findings.length > 0 ? { findings } : data;
}
