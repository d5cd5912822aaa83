import type { Block } from '../../model/markdown';
import { sentencesIn } from '../references/mentions';
import type { Reading } from '../references/reading';
import { isPlanned } from '../references/stance';
import { alterationOf, describeAlteration, STAND_IN } from './altered';
import { citationsIn, type Citation } from './find';
import { locate, type Lines } from './locate';
import { holdsWordsOf } from './quoted-code';

/** Words above a code block that say it is the code as it stands, as in "**Current** (`a.js:3`):". */
const AS_IT_STANDS = /\b(?:current(?:ly)?|existing|today|change from|reads)\b|^\W*before\b/i;
/** "looks like this", "ends with" or "writes it to the disk" tell of no change. */
const DESCRIBES =
  /\blooks like\b|\b(?:ends|starts|begins) with\b|\b(?:to|with|after) (?:the|an?|its) (?!following|code)|(?<=^PATH [a-z]+s (?:[a-z]+ ){0,4})(?:with|like this):$/g;
const AS_IT_WILL_BE =
  /\b(?:with|to|after|add|insert|append|becomes?|new|updated|revised|sketch|like|simplified|pseudo\w*|example)\b[^.]{0,40}$/i;
const NOT_SOURCE = /^[`~]+\s*(?:(?:ba|z)?sh|shell|console|te?xt|diff|mermaid|log|http)\b/;
/** `// NEW` or `# Added`, beside a line that is still to be written. */
const MARKS_CHANGE = /(?:\/\/|#|←) ?(?:NEW|ADD(?:ED)?|CHANGED?)\b/;
const DATA = /(?:^|\.)(?:jsonc?|ya?ml|toml|xml|ini|md|markdown|sql)$/i;
const COMMENT = /(?:^|\s)(?:\/\/|#\s|\/\*|\*|--\s|<!--|←).*/;

/** A line of a drawing: "Parse → Sort", "parse -> sort" or "├── rows". */
const DIAGRAM = /^[^'"`]*[→⇒↓↑▶▼─-╿]|^[\w ,.[\]]+(?: -+> [\w ,.[\]]+)+$|^\+--|^(?:Step|Phase) \d/;

/** A comment such as `// Usage:` or `# Should be:` ends the quotation. */
const END_OF_QUOTATION = /\n\s*(?:\/\/|#) ?(?:usage|example|after|fix|should be|proposed)\b[^\n:]{0,20}:[^]*/i;

/** A code block's first line as a block of its own, if it is a comment such as `// src/a.js:10-20`. */
export function labelOfFence(block: Block, { raw, span }: Block['code'][number]): Block {
  const [, opening = '', comment = ''] = /^(.*\n\s*)((?:\/\/|#|\/\*) .*)/.exec(raw) ?? [];
  const start = span.start + opening.length;
  return { ...block, raw: comment, span: { start, end: start + comment.length } };
}

export function citationInFence(block: Block, code: Block['code'][number]): Citation | undefined {
  const [citation, other] = citationsIn(labelOfFence(block, code));
  return other ? undefined : citation && { ...citation, quote: undefined };
}

/** Whether the code under the block quotes the project, and is neither to be written nor a command or its output. */
export function quotesCode(block: Block, fence: string, reading: Reading): boolean {
  const last = sentencesIn(block).at(-1);
  const words = last?.words ?? block.raw.toLowerCase();
  if (NOT_SOURCE.test(fence) || MARKS_CHANGE.test(fence) || AS_IT_WILL_BE.test(words.replace(DESCRIBES, '')))
    return false;
  if (reading.zoneOf(block) === 'today') return !last || !isPlanned(last);
  // Among steps, a sentence that a full stop closes offers no copy: the block is the step's own code.
  return (
    AS_IT_STANDS.test(words) && !words.endsWith('.') && !(last && isPlanned(last) && !words.includes('change from'))
  );
}

/** A block of TypeScript under a YAML file describes that file, and does not quote it. */
export function isInLanguageOf(fence: string, path: string): boolean {
  const label = /^[`~]+\s*(\w+)/.exec(fence)?.[1];
  return !label || DATA.test(label) === DATA.test(path);
}

/** A fence's lines of code, less comments, gaps, line numbers and lines too short to tell apart. */
export const linesToFind = (fence: string): string[] =>
  fence
    .replace(END_OF_QUOTATION, '')
    .split(/\r?\n/)
    .slice(1, 200)
    .map((line) =>
      line
        .replace(/^\s*\d+\s*[:|→]/, '')
        .replace(COMMENT, '')
        .trim(),
    )
    .filter(
      (line) =>
        line.length >= 10 &&
        line.length < 300 &&
        /\w\w/.test(line) &&
        !/(?<!\w\()\.{3}|\.{3}(?!\w+\))|…|^[`~]{3}/.test(line),
    )
    .filter((line) => !DIAGRAM.test(line) && !STAND_IN.test(line));

interface Comparison {
  /** For each line of the quotation that the file has, where. */
  found: (readonly Lines[])[];
  /** What is wrong with the first line that copies one of the file with a small change. */
  altered?: string;
  /** And with the first whose words the file has nowhere together. A line that is only laid out anew has no fault. */
  invented?: string;
}

/** Whether the line's words are all in one place of the file. */
function standsTogether(line: string, lines: readonly string[]): boolean {
  const [word = '', ...others] = (line.match(/\w+/g) ?? []).sort((one, other) => other.length - one.length);
  return locate(word, lines).some((place) => others.length === 0 || holdsWordsOf(line, place, lines));
}

export function compare(quoted: string[], lines: readonly string[], path: string): Comparison {
  const places = quoted.map((line) => locate(line.replace(/^(?:\} )?(?:else if|elif|if) |\s*[{(]$/g, ''), lines));
  const missing = quoted.filter((_, index) => places[index]?.length === 0);
  const invented = missing.find((line) => !standsTogether(line, lines));
  const [altered] = missing.flatMap((line) => {
    const alteration = alterationOf(line, lines);
    return alteration ? [describeAlteration(line, path, alteration)] : [];
  });
  return {
    found: places.filter(({ length }) => length > 0),
    altered,
    invented: invented && `${path} has no \`${invented}\`, which the code block quotes. Quote the code as it stands.`,
  };
}
