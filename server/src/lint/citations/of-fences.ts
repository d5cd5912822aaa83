import type { Block } from '../../model/markdown';
import { pathIn } from '../claims/places';
import { fileAbove } from '../references/layout';
import { mentionsIn, sentencesIn, type Mention } from '../references/mentions';
import { linesOf } from '../references/occurrences';
import { confirmed, notSo, type CodeContext, type Lookup, type Outcome } from '../references/outcome';
import { filesMentioned } from '../references/paths';
import type { Reading } from '../references/reading';
import { citationsIn } from './find';
import { citationInFence, compare, isInLanguageOf, labelOfFence, linesToFind, quotesCode } from './fenced';

/** Words that offer a code block as a copy, where others may offer a sketch. */
const OFFERS_COPY =
  /\b(?:current (?:code|implementation)|reads|contains|from PATH|currently|today)\b[^.]{0,30}$|\bPATH (?:is|has|does|defines|declares|exports):$/;

/** "PATH sends the request with:". Not a verb whose object is the file's input or output, or a way to use it. */
const TELLS_WHAT_IT_DOES =
  /^PATH (?!(?:is|was|needs|gets|gains|becomes|lacks|accepts|expects|takes|returns|produces|generates|emits|outputs|prints|writes|renders|supports|allows|lets|enables|provides|exposes|offers|follows)\b)[a-z]+s(?: [a-z]+){0,5}:$|\b(?:is|are) [a-z]+ in PATH(?: [a-z]+){0,2}:$/;
/** A longer block under such a sentence is often a summary. */
const MOST_LINES_TOLD = 3;

/** The file in the block's first comment, the only one in the sentence above it, or the one that labels that sentence. */
function fileOf(block: Block, code: Block['code'][number], reading: Reading): Mention | undefined {
  if (citationInFence(block, code)) return undefined;
  const inComment = mentionsIn(labelOfFence(block, code)).find(({ kind }) => kind === 'path');
  if (inComment || code !== block.code[0] || citationsIn(block).length > 0) return inComment;
  const sentence = sentencesIn(block).at(-1);
  const [file, other] = sentence?.mentions.filter(({ kind }) => kind === 'path') ?? [];
  return other ? undefined : (file ?? fileAbove(sentence, block, reading));
}

async function check(block: Block, fence: string, named: Mention, context: CodeContext): Promise<Outcome | undefined> {
  const [file, other] = await filesMentioned(pathIn(named.text), context);
  if (!file || other || file.path.endsWith('/') || !isInLanguageOf(fence, file.path)) return undefined;
  const quoted = linesToFind(fence);
  const { found, altered, invented } = compare(quoted, await linesOf(file.tree, file.path), file.label);
  const isCopy = quoted.length - found.length <= Math.max(1, quoted.length / 5);
  const words = sentencesIn(block).at(-1)?.words ?? block.raw.toLowerCase();
  const isShortCode = /^[`~]+\w/.test(fence) && quoted.length <= MOST_LINES_TOLD;
  const isOffered = OFFERS_COPY.test(words) || (isShortCode && TELLS_WHAT_IT_DOES.test(words));
  const fault = altered ?? (isOffered || found.length > 0 ? invented : undefined);
  if (fault && (isCopy || isOffered)) return notSo('error', fault);
  return found.length > 0 && found.length === quoted.length
    ? confirmed(`The quoted code is in ${file.label}.`)
    : undefined;
}

/** Each code block that quotes a file, with no citation right above it or inside it. */
export function fencesOfFiles(reading: Reading): Lookup[] {
  return reading.page.blocks.flatMap((block) =>
    block.code.flatMap((code): Lookup[] => {
      const file = quotesCode(block, code.raw, reading) && fileOf(block, code, reading);
      return file ? [{ block, span: file.span, look: (context) => check(block, code.raw, file, context) }] : [];
    }),
  );
}
