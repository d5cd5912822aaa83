import type { Block } from '../../model/markdown';
import { looksLikeSymbol, namesPath, partsOf, sentencesIn } from '../references/mentions';
import { definitionsIn } from '../references/occurrences';
import type { Reading } from '../references/reading';
import { citationsIn, type Citation } from './find';
import { distance, type Lines } from './locate';
import { NEAR, placeOfQuote } from './quoted-code';
import type { CitedFile } from './resolve';

/** The one function that a sentence names beside its one citation, and its place, if the cited file defines it and the cited lines have no part in it. */
export async function subjectOf(
  citation: Citation,
  block: Block,
  reading: Reading,
  file: CitedFile,
): Promise<{ name: string; place: Lines } | undefined> {
  const sentence = sentencesIn(block).find(({ span }) => span.end > citation.span.start);
  const [subject, other] = sentence?.mentions.filter((one) => !namesPath(one)) ?? [];
  const [cited, second] = sentence?.mentions.filter(namesPath) ?? [];
  if (
    !cited ||
    other ||
    second ||
    citationsIn(block).filter(({ pathSpan }) => pathSpan.start === citation.pathSpan.start).length > 1 ||
    /;|\b(?:but|while|after|before)\b/.test(sentence?.words ?? '')
  )
    return undefined;
  if (!subject || !looksLikeSymbol(subject.text) || reading.severityOf(subject) !== 'error') return undefined;
  const name = partsOf(subject.text).at(-1) ?? '';
  const definitions = (await definitionsIn(file.tree, file.path)) ?? [];
  const own = definitions.find((one) => one.name === name && /function|method/.test(one.kind));
  const nearest = await placeOfQuote(name, citation, file);
  if (!own || !nearest || distance(nearest, citation) <= NEAR) return undefined;
  const place = { from: own.line, to: own.lastLine };
  // The lines may be those of a helper or a constant that it uses, or of a function that uses it.
  const wordsIn = (from: number, to: number): string[] =>
    file.lines
      .slice(from - 1, to)
      .join('\n')
      .match(/\w+/g) ?? [];
  const used = new Set(wordsIn(own.line, own.lastLine));
  const isRelated = definitions.some(
    ({ name: other, line, lastLine, kind, isLocal }) =>
      !isLocal &&
      kind !== 'class' &&
      distance({ from: line, to: lastLine }, citation) === 0 &&
      (used.has(other) || wordsIn(line, lastLine).includes(name)),
  );
  return isRelated || distance(place, citation) <= NEAR ? undefined : { name, place };
}
