import { headerAt } from './headers';
import { withoutOwnPhone, withoutPhones, withoutSignature } from './signature';

const QUOTE_MARKS = /^(?: {0,3}> ?)*/;
const FENCE = /^\s*(?:```|~~~)/;
const HELLO = String.raw`(?:hi|hello|hey|dear|hallo|bonjour|hola|good (?:morning|afternoon|evening))`;
/** "Hi Jane,", "Hello there!". */
const GREETING = new RegExp(
  String.raw`^\s*${HELLO}(?:,? [\p{L}.'’-]+){0,3}[,!]\s*$|^\s*${HELLO}(?: \p{L}+)?\.?\s*$`,
  'iu',
);
/** What stands before a first name: "I'm Jane", "Thanks, Jane". */
const BEFORE_NAME = String.raw`(?:I['’]m|I am|[Nn]ame is|[Tt]his is|It['’]s|Hi|Hello|Hey|Dear|Thanks|Thank you|Mr?s?\.?|Dr\.?),? `;
/** "My name is Jane Doe", "This is Jane Doe from Acme". */
const OWN_NAME =
  /\b(?:[Mm]y name is|(?:This is|I['’]m|I am)(?= \S+ \S+(?: from | at | here\b))) (\p{Lu}[\p{L}'’-]+(?: \p{Lu}[\p{L}'’-]+){0,2})/gu;
/** A thread names few people. More would only make the search slow. */
const MAX_NAMES = 50;

export const isGreeting = (line: string): boolean => GREETING.test(line);

/**
 * A request that may be a pasted e-mail, less what tells who wrote it: headers, signatures and their names.
 * Quoted replies stay, since they may hold what is asked for. So does fenced text, unless all of it is fenced.
 */
export function withoutSenders(given: string): { body: string; subject?: string; isEmail?: true } {
  // Mail programs put no-break spaces anywhere.
  const spaced = given.replace(/[\u00a0\u202f]/g, ' ');
  const text = /^(`{3,})\w*\n(?=(?:From|Subject):)((?:(?!\n\1)[^])*)\n\1$/.exec(spaced.trim())?.[2] ?? spaced;
  const typed = text.split('\n');
  const marks = typed.map((line) => QUOTE_MARKS.exec(line)?.[0] ?? '');
  const lines = typed.map((line, index) => line.slice(marks[index]?.length));
  const depthAt = (index: number): number => (marks[index] ?? '').split('>').length;
  const kept: (string | undefined)[] = [...lines];
  const names: string[] = [];
  let senders: string[] = [];
  let subject: string | undefined;
  let [start, isFenced, isMail] = [0, false, false];

  function endMessage(end: number): void {
    const message = withoutSignature(lines.slice(start, end), senders);
    for (const [offset, line] of message.lines.entries()) kept[start + offset] = line;
    if (message.name?.includes(' ')) names.push(message.name);
    start = end;
  }

  for (let index = 0; index < lines.length; index++) {
    const isFence = FENCE.test(lines[index] ?? '');
    if (!isFenced && (isFence || (index > 0 && depthAt(index) !== depthAt(index - 1)))) endMessage(index);
    if (isFence) isFenced = !isFenced;
    if (isFence || isFenced) {
      start = index + 1;
      continue;
    }
    const header = headerAt(lines, index);
    if (!header) continue;
    endMessage(index);
    isMail = true;
    subject ??= header.subject;
    names.push(...(senders = header.names.slice(0, MAX_NAMES)));
    start = index + header.length;
    kept.fill(undefined, index, start);
    index = start - 1;
  }
  endMessage(lines.length);
  if (kept.every((line, index) => line === lines[index])) return { body: withoutOwnPhone(text) };

  const body = kept
    .map((line, index) => (line === undefined || (isMail && isGreeting(line)) ? '' : `${marks[index]}${line}`))
    .join('\n')
    .replace(/\n(?:[> ]*\n){2,}/g, '\n\n');
  names.push(...[...body.matchAll(OWN_NAME)].map(([, name = '']) => name));
  const unnamed = (part: string): string => withoutPhones(withoutOwnPhone(withoutNames(part, names)));
  return { body: unnamed(body).trim(), subject: subject && unnamed(subject), isEmail: true };
}

/** A full name goes wherever it stands. A part of one may be a word too, as Mark and Page are. */
function withoutNames(text: string, names: readonly string[]): string {
  return [...new Set(names)].slice(0, MAX_NAMES).reduce((rest, name) => {
    const parts = name.replaceAll('.', '\\.').split(' ').filter(Boolean);
    const full = parts.length > 1 ? `${parts.join('\\s')}|` : '';
    return rest.replace(
      new RegExp(`(?<!\\p{L})(?:${full}(?<=${BEFORE_NAME})(?:${parts.join('|')}))(?!\\p{L})`, 'gu'),
      '[name]',
    );
  }, text);
}
