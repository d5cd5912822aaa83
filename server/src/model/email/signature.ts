import { emailAddressesIn } from '../addresses';

const CLOSING = String.raw`(?:(?:many |with )?thanks?(?: you)?(?: (?:so|very) much| a lot| again| in advance)?(?: for [\w ]{1,40}(?=,))?(?: (?:and|&) (?:\w+ )?regards)?|(?:with )?(?:(?:very |all the )?best|kind(?:est)?|warm(?:est)?)(?: regards| wishes)?|regards|cheers|thx|br|warmly|take care|talk soon|yours(?: \w+)?|sincerely(?: yours)?|respectfully|(?:mit )?(?:\p{L}+ )?gr(?:ü|ue)(?:ß|ss)en?|gruß|danke|(?:bien )?cordialement|merci|(?:un )?saludos?|atentamente|gracias|(?:cordiali )?saluti|grazie|(?:met vriendelijke )?groet(?:en)?|obrigad[oa])`;
/** "Kind regards,", with or without the name on its line. */
const SIGN_OFF = new RegExp(String.raw`^${CLOSING}(?:[,.!]*$|[,.!]+ (?:[-–—] ?)?(?<name>.{2,200})$)`, 'iu');
/** Any few words before a comma, on a line of their own: "Blessings,", "V/r,". */
const OWN_SIGN_OFF = /^\p{Lu}[\p{L}/'’]*(?: [\p{L}'’]+){0,3},$/u;
/** "thanks jane". */
const BARE_SIGN_OFF = new RegExp(`^${CLOSING} `, 'iu');
/** A sign-off and a name at the end of a paragraph: "… by date? Thanks, Jane Doe". */
const TRAILING_SIGN_OFF =
  /(?<=[.?!]) +(?:Thanks|Thank you|Many thanks|Cheers|Regards|(?:Kind|Best) regards|Best)[,!] (?:\p{Lu}[\p{L}'’.-]* ?){1,3}(?:[,|] [^?]{1,200})?$/u;
/** "Jane Doe", "- Jane", "Dr. Ana de Souza, PhD | Acme". */
const NAME =
  /^(?:[-–—~] ?)?[*_]{0,2}(\p{Lu}[\p{L}'’.-]*(?: (?:\p{Lu}[\p{L}'’.-]*|v[ao]n|de[rn]?|d[aiu]|la)){0,3})[*_]{0,2}(?:$|,| [|(–—•·-])/u;
const DEVICE =
  /^(?:sent (?:from|with|via) (?:my |mail|outlook|yahoo|proton)|get outlook for|von meinem \S+ gesendet|envoyé de mon|enviado desde mi).{0,40}$/i;
const DISCLAIMER =
  /\b(?:e-?mail|message|communication)\b.{0,120}\b(?:confidential|intended (?:solely|only|recipient))|\bregistered (?:office|charity|in england)/is;

/** Seven or more digits as a phone number groups them: `+44 20 7946 0958`, `(555) 010-4477`; no date or version. */
const PHONE = String.raw`(?<![\w.-])(?!\d{4}-\d\d-\d\d|20\d\d ?- ?20\d\d|\d\d?[./]\d\d?[./]\d)\+?\(?\d(?:[ ()./-]{0,3}\d){6,14}(?!\w)`;
/** "12 High Street", "Hauptstraße 5", "PO Box 7", "Springfield, IL 62704", "SW1A 1AA". */
const STREET =
  /\b\d{1,5}\w?,? (?:[\p{L}'.]+ ){1,4}(?:st(?:reet)?|r(?:oa)?d|ave(?:nue)?|lane|ln|drive|dr|way|blvd|boulevard|court|close|place|square|terrace)\b|\b\d{1,4},? (?:rue|avenue|calle|via) |(?:stra(?:ß|ss)e|str\.|straat|weg|platz) \d|\bP\.? ?O\.? Box\b|, [A-Z]{2} \d{5}\b|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b/iu;
/** "Call me on 555 010 4477". */
const OWN_PHONE = new RegExp(
  String.raw`(\b(?:(?:call|ring|text|reach|phone|contact) (?:me|us)(?: \w+){0,3}|(?:my|our) (?:\w+ )?(?:number|phone|mobile|cell)(?: is)?):? )${PHONE}`,
  'gi',
);

/** Nine digits or more, in groups or after a plus. An order's number or an amount has another form. */
const isSurelyPhone = (text: string): boolean =>
  text.replace(/\D/g, '').length >= 9 && /^[+(]|\d[ .-]\d/.test(text) && !/^[1-9]\d{0,2}(?:[ .]\d{3})+$/.test(text);

const MAX_SIGNATURE_LINES = 15;

const hasContact = (line: string): boolean =>
  new RegExp(PHONE).test(line) || STREET.test(line) || emailAddressesIn(line).length > 0;

/** Part of what is asked for: a list item, a postscript, a question, or a sentence of mostly small words. */
function isContent(line: string): boolean {
  if (/^(?:[-*+•] \S+ \S+ \S|\d+[.)] |#|p\.? ?s\b)|\?$/i.test(line)) return true;
  const small = line.split(/\s+/).filter((word) => /^\p{Ll}[\p{L}'’]*[,.:!]?$/u.test(word)).length;
  return small >= 7 || (small >= 2 && /[.:!]$/.test(line));
}

export const withoutOwnPhone = (text: string): string => text.replace(OWN_PHONE, '$1[phone]');

/** For text that is known to be an e-mail, where a phone number is somebody's own. */
export const withoutPhones = (text: string): string =>
  text.replace(new RegExp(PHONE, 'g'), (found) => (isSurelyPhone(found) ? '[phone]' : found));

/** One message's lines, with undefined for each that is part of its signature, and the name that signs it. */
export function withoutSignature(
  given: readonly string[],
  senders: readonly string[],
): { lines: (string | undefined)[]; name?: string } {
  const lines = given.map((line) => line.trim());
  const own = new Set(senders.flatMap((name) => [name, ...name.split(' ')]).map((name) => name.toLowerCase()));
  const isSender = (line: string): boolean => {
    const plain = line.replace(BARE_SIGN_OFF, '').replace(/^[-–—~] ?|[*_]/g, '');
    // "Jane Doe / Founder".
    const [name = ''] = plain.split(/, | [|/(–—•·-]/, 1);
    return own.has(plain.toLowerCase()) || (name.includes(' ') && own.has(name.toLowerCase()) && !isContent(plain));
  };
  const firstWords = lines.findIndex(Boolean);
  const start = lines.findIndex(
    (line, index) => index > firstWords && (isSender(line) || startsSignature(lines, index)),
  );
  const kept = given.map((line, index) =>
    DEVICE.test(lines[index] ?? '') ? undefined : line.replace(TRAILING_SIGN_OFF, ''),
  );
  if (start < 0) return { lines: kept };
  // A postscript may follow a signature, and a motto may stand inside one.
  for (let from = start; from < lines.length;) {
    const blank = lines.indexOf('', from);
    const to = blank < 0 ? lines.length : blank + 1;
    const paragraph = lines.slice(from, to);
    const last = DISCLAIMER.test(paragraph.join(' '))
      ? paragraph.length
      : paragraph.findLastIndex((line) => hasContact(line) && (from === start || !isContent(line)));
    const content = paragraph.findIndex((line, index) => index > last && from + index > start && isContent(line));
    kept.fill(undefined, from, content < 0 ? to : from + content);
    if (content >= 0 && !/^["“]/.test(paragraph[content] ?? '')) break;
    from = to;
  }
  const signed = SIGN_OFF.exec(lines[start] ?? '');
  const nameLine =
    signed?.groups?.name ?? lines.slice(start).find((line) => /\p{L}/u.test(line) && !SIGN_OFF.test(line));
  return { lines: kept, name: NAME.exec(nameLine ?? '')?.[1] };
}

function startsSignature(lines: readonly string[], index: number): boolean {
  const line = lines[index] ?? '';
  if (line === '' || line.length > 300) return false;
  if (line === '--') return true;
  const below = lines.slice(index + 1, index + 2 * MAX_SIGNATURE_LINES + 2).filter(Boolean);
  const signOff = SIGN_OFF.exec(line);
  if (signOff) {
    const name = signOff.groups?.name ?? below[0];
    if (name === undefined) return false;
    return (
      name === '--' ||
      (NAME.test(name) && !/\.$/.test(name.replace(/\b\p{Lu}\w?\.$/u, ''))) ||
      (!isContent(name) && /^\p{L}+(?: \p{L}+)?$/u.test(name))
    );
  }
  const above = lines.slice(Math.max(0, index - 3), index).findLast(Boolean) ?? '';
  if (OWN_SIGN_OFF.test(line) && lines[index - 1] === '' && !above.endsWith(':')) {
    const [name = ''] = below;
    if (NAME.test(name) && !isContent(name) && !/[,.]$/.test(name)) return true;
  }
  // With no sign-off: a name above a phone number or a street, unless a colon announces them as an example.
  if (!NAME.test(line) || isContent(line) || above.endsWith(':') || !(lines[index - 1] === '' || /[.?!,]$/.test(above)))
    return false;
  if (below.length > MAX_SIGNATURE_LINES) return false;
  const end = below.findIndex((next) => isContent(next) && !hasContact(next));
  return (
    [line, ...below.slice(0, end < 0 ? 8 : end)].some(hasContact) || (/^[–—~]|^-\S/.test(line) && below.length === 0)
  );
}
