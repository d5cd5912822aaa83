import { posix } from 'node:path';
import { codeSpans } from '../receipts/in-prose';
import { repeatSearch } from '../receipts/repeat';
import type { Context, Edit, Page } from '../rule';
import type { Claim } from './find';
import { anyOf, CODE_THINGS, VERBS } from './vocabulary';
import { sentencesOf } from './words';

const FILE_NAME = /^[\w./-]*\.(?:php|[cm]?[jt]sx?|vue|py|rb|go|rs|sh|s?css|html|json|ya?ml|xml|md|txt)$/;
/** Words that would be found in any code, or that only carry the denial. */
const EMPTY_WORD = new RegExp(
  `^(?:${CODE_THINGS}|${VERBS}s?|${anyOf(`
    nothing never nowhere neither none only without anywhere there this that these those have does been today currently
    existing exists? other else with from into lacks? missing absent unused could zero single support [a-z]+ly`)})$`,
);

const quote = (word: string): string => (/^[\w@./-]+$/.test(word) ? word : `'${word}'`);

/** The file or folder that a term names, by its path or the end of its path. */
function placeOf(term: string, files: readonly string[]): string | undefined {
  const path = term.replace(/[:#]L?\d[\dL–-]*$/, '').replace(/^\.\//, '');
  if (files.some((file) => file === path || file.startsWith(posix.join(path, '/'))) && /[./]/.test(path)) return path;
  const ends = files.filter((file) => file.endsWith(`/${path}`));
  return ends.length === 1 && path.includes('.') ? ends[0] : undefined;
}

/** The part of a term that the code would spell the same way: `save` for `Cart::save( $id )`. */
function nameIn(term: string): string | undefined {
  const argument = /['"]([\w./:-]{3,})['"]/.exec(term)?.[1];
  return (
    argument ??
    (term.split('(')[0] ?? '')
      .split(/::|->/)
      .at(-1)
      ?.match(/\w[\w./:-]*/g)
      ?.at(-1)
  );
}

/** Searches that bear on the claim, the likeliest first. */
async function searchesFor({ sentence, span }: Claim, { text }: Page, { code, config }: Context): Promise<string[]> {
  const files = (await code?.list()) ?? [];
  const termsIn = (words: string): string[] =>
    codeSpans(words).map(({ start, end }) => words.slice(start, end).replaceAll('`', '').trim());
  const clause = text.slice(span.start, span.end);
  const terms = [...termsIn(text.slice(sentence.start, sentence.end)), ...termsIn(clause)];
  const places = terms.map((term) => (/^@[\w-]+\/[\w./-]*$/.test(term) ? term : placeOf(term, files)));
  const named = [...new Set(places.filter((place) => place !== undefined))];
  const source = config?.source.filter((folder) =>
    files.some((file) => `${file}/`.startsWith(posix.join(folder, '/'))),
  );
  const where = (named.length > 0 ? named : source?.length ? source : ['.']).map(quote).join(' ');
  const term = terms.findLast((_, at) => places[at] === undefined);
  if (term && FILE_NAME.test(term)) return [`find ${where} -name '${posix.basename(term)}'`];
  const name = term && nameIn(term);
  if (name) return [`grep -rnF '${name}' ${where}`, `grep -rniF '${name}' ${where}`];
  const words = sentencesOf(clause).flatMap((found) => found.map((word) => word.text));
  const [word] = words
    .filter((word) => /^[a-z]{4,}$/.test(word) && !EMPTY_WORD.test(word))
    .sort((one, other) => other.length - one.length);
  return word ? [`grep -rni '${word.replace(/(?<=.{4})(?:ation|ing|ed|e?s|[ey])$/, '')}' ${where}`] : [];
}

/** In a table with empty columns for the command and its count, those are filled in. */
function fillRow({ block }: Claim, command: string, count: number): Edit[] {
  const cellsOf = (row: string): RegExpExecArray[] => [...row.matchAll(/(?<=^|\|)(?:\\.|[^|])+|(?<=\|)(?=\|)/g)];
  const [titles, cells] = [cellsOf(block.header ?? ''), cellsOf(block.raw)];
  const fill = (title: RegExp, text: string): Edit[] => {
    const cell = cells[titles.findIndex(([words]) => title.test(words))];
    if (!cell || /\w/.test(cell[0])) return [];
    const start = block.span.start + cell.index;
    return [{ span: { start, end: start + cell[0].length }, text: ` ${text} ` }];
  };
  const counted = fill(/\b(?:hits|count|matches|results?)\b/i, `${count}`);
  const filled = fill(
    /\b(?:command|search|receipt|evidence)\b/i,
    counted.length > 0 ? `\`${command}\`` : receipt(command, count),
  );
  return filled.length > 0 ? [...filled, ...counted] : [];
}

const receipt = (command: string, count: number): string => `\`${command}\` → ${count} ${count === 1 ? 'hit' : 'hits'}`;

/** Runs a search for the claim, and writes it down with its true count, whether or not that bears the claim out. */
export async function writeReceipt(claim: Claim, page: Page, context: Context): Promise<Edit[]> {
  const found: { command: string; count: number }[] = [];
  for (const command of await searchesFor(claim, page, context)) {
    const result = await repeatSearch(command, context, page.path);
    if ('count' in result) found.push({ command, count: result.count });
  }
  // A zero that holds for one letter case only would mislead.
  const best = found.find(({ count }) => count > 0) ?? found[0];
  if (!best) return [];
  const inRow = claim.block.kind === 'row' ? fillRow(claim, best.command, best.count) : [];
  const { end } = claim.sentence;
  return inRow.length > 0 ? inRow : [{ span: { start: end, end }, text: ` (${receipt(best.command, best.count)})` }];
}
