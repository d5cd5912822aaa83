import { pairSpans } from './pairs';
import { protocolSpans } from './protocols';
import { matchSpans, type SecretSpan } from './spans';
import { isCommon, isPlaceholder } from './values';
import { ANY_TOKEN, OTHER_SECRETS } from './vendor-tokens';

/** One word of a shell command, with its quotes: `A="b c"`. */
const WORD = /(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|[^\s;&|()"'\\])+/g;
/** A word that is quoted as a whole, and may be a command itself: `'A=b npm test'`. */
const QUOTED_WORD = /^(["']).*\1$/s;
/** `NAME=value` or `--name=value`. */
const ASSIGNMENT = /^[\w.-]+=/;

/** The values under secret names. Words are read one by one, since the value of `A=b npm test` is `b`. */
function namedSpans(command: string, offset = 0): SecretSpan[] {
  const words = [...command.matchAll(WORD)];
  return words.flatMap(({ 0: word, index }, position) => {
    const within = (text: string, start: number): SecretSpan[] =>
      pairSpans(text).map(([from, to]) => [offset + start + from, offset + start + to]);
    if (QUOTED_WORD.test(word)) {
      const inner = word.slice(1, -1);
      return ASSIGNMENT.test(inner)
        ? namedSpans(inner, offset + index + 1)
        : [...within(inner, index + 1), ...namedSpans(inner, offset + index + 1)];
    }
    const next = words[position + 1];
    const takesNext = next && word.startsWith('-') && !ASSIGNMENT.test(word);
    return within(takesNext ? command.slice(index, next.index + next[0].length) : word, index);
  });
}

/** The secrets that are typed into a shell command, each with the few characters before it. */
export function secretsInCommand(command: string): { value: string; before: string }[] {
  return [
    ...namedSpans(command),
    ...protocolSpans(command),
    ...[ANY_TOKEN, ...OTHER_SECRETS].flatMap((pattern) => matchSpans(command, pattern)),
  ]
    .map(([start, end]) => ({ value: command.slice(start, end), before: command.slice(Math.max(0, start - 4), start) }))
    .filter(({ value }) => !isPlaceholder(value) && !isCommon(value) && !/^\$[a-z_]\w*$/i.test(value));
}
