import { emailAddressesIn } from '../addresses';

// The labels of mail programs in English, German, French, Spanish, Italian, Dutch and Portuguese.
const FROM = /^(?:from|von|de|da|van|sender)$/i;
const SUBJECT = /^(?:subject|betreff|objet|asunto|oggetto|onderwerp|assunto)$/i;
const SENT = /^(?:sent|date|gesendet|datum|envoyé|enviado(?: el)?|fecha|inviato|data|verzonden)$/i;
const RECIPIENT = /^(?:to|cc|bcc|reply-to|an|kopie|à|para|a|aan)$/i;
const OTHER =
  /^(?:importance|priority|attachments?|received(?:-spf)?|references|return-path|delivered-to|message-id|in-reply-to|mime-version|user-agent|organization|authentication-results|(?:x|arc|dkim|content|list|thread|accept)-[\w-]+)$/i;

/** What a contact form asks of its sender. */
const FORM_NAME = /^(?:your |full |first |last |sur)?name$/i;
const FORM_CONTACT =
  /^(?:your )?(?:e-?mail(?: address)?|(?:tele)?phone(?: number)?|tel|mobile|company|address|ip(?: address)?)$/i;

/** `From: Jane`, `**Subject:** Export`, `De : Jeanne`. */
const FIELD = /^[*_]{0,2}([\p{L}][\p{L}\d -]{0,40}?)[*_]{0,2}\s?:[*_]{0,2}\s*(.*)$/u;
/** "On Mon, 3 May 2027, Jane wrote:", "Am 3. Mai schrieb Jane:". */
const ATTRIBUTION =
  /^(?:On|Am|Le|El|Il|Op|Em) (?=.*\d).{5,300}\b(?:wrote|schrieb|a écrit|escribió|ha scritto|schreef|escreveu)(?: .{1,200})?\s?:$/u;
/** In such a line, the date before the author and the verb after. */
const AROUND_AUTHOR = /^[^<]*\d(?::\d\d|\d{3})(?:\s?[AP]M| Uhr)?,?(?: schrieb| schreef)?|\b(?:wrote|a écrit)\s?:\s*$/gi;
/** "Jane Doe <jane@example.com> wrote:", or that with a time, as a web mail's page shows it. */
const SENDER_LINE = /^[^<>@:]{0,80}<[^<>\s]{3,200}>\s*(?:wrote:|(?:\w{3},? )?(?:\w{3} )?\d.{0,60})?$/;
/** What such a page shows under the sender: "10:32 AM (2 hours ago)", "to me". */
const UNDER_SENDER = /^(?:to \S+(?:,? \S+){0,4}|(?=.*\d:\d\d)[\w ,:()/]{4,60})$/;
/** "Jane Doe (Acme)" above "May 3, 2027, 10:02 GMT", as a web mail or a help desk heads a message. */
const FULL_NAME = /^\p{Lu}[\p{L}'’.-]+(?: \p{Lu}[\p{L}'’.-]*){1,3}(?: \([^()]{1,60}\))?$/u;
const TIME_SENT = /^(?=.*\b\d\d?:\d\d)(?=.*(?:\bago\)|\b(?:GMT|UTC|[ECMP][SD]T|BST|CES?T)\b))[\w ,:()/+-]{4,60}$/;
/** "Jane Doe replied:". */
const AFTER_AUTHOR = / (?:wrote|replied|writes|commented):$/;
/** "Jane Doe <jane@example.com>". */
const MAILBOX = /^[^<>@]{2,80}<[^<>\s]+@[^<>\s]+>$/;
/** `=?UTF-8?Q?Caf=C3=A9?=`, with the space that parts it from another. */
const ENCODED_WORD = /=\?([\w-]+)\?([QB])\?([^?\s]*)\?=(?:\s+(?==\?))?/gi;
const SEPARATOR =
  /^(?:##-.{5,80}-##|-{2,} ?[\p{L} ]{0,20}(?:message|nachricht|mensaje|messaggio|bericht)[\p{L}' ]{0,20}-{2,}|begin forwarded message:|_{10,})$/iu;
/** "Re: Fwd: [External] ". */
const REPLY_MARKS = /^(?:(?:re|fwd?|aw|wg|tr|rv|sv)\s?:\s*|\[ext(?:ernal)?\]\s*)+/i;
/** Its name is a product's or a team's. */
const ROLE_MAILBOX = /^(?:support|help|no-?reply|wordpress|team|notifications?)@/;

export interface Header {
  /** How many lines it takes. */
  length: number;
  subject?: string;
  /** The people that it names. */
  names: string[];
}

/** The block of headers, or the line that introduces a quoted reply, that starts at this line. */
export function headerAt(lines: readonly string[], start: number): Header | undefined {
  const line = lines[start]?.trim() ?? '';
  if (line === '' || line.length > 1000) return undefined;
  if (SEPARATOR.test(line)) return { length: 1, names: [] };
  // A mail program wraps a long one.
  const length = [1, 2].find((count) =>
    ATTRIBUTION.test(
      lines
        .slice(start, start + count)
        .join(' ')
        .trim(),
    ),
  );
  if (length) {
    const whole = lines.slice(start, start + length).join(' ');
    return { length, names: namesIn(whole.replace(AROUND_AUTHOR, '')) };
  }
  if (SENDER_LINE.test(line) && emailAddressesIn(line).length > 0 && !/^(?:\S+ ){5}.*</.test(line)) {
    const below = lines.slice(start + 1, start + 6);
    const end = below.findIndex((next) => next.trim() !== '' && !UNDER_SENDER.test(next.trim()));
    return { length: 1 + (end < 0 ? below.length : end), names: namesIn(line) };
  }
  const author = line.replace(AFTER_AUTHOR, '');
  if (author !== line && FULL_NAME.test(author)) return { length: 1, names: namesIn(author) };
  if (FULL_NAME.test(line) && TIME_SENT.test(lines[start + 1]?.trim() ?? ''))
    return { length: UNDER_SENDER.test(lines[start + 2]?.trim() ?? '') ? 3 : 2, names: namesIn(line) };
  return fieldsInOtherLanguageAt(lines, start) ?? fieldsAt(lines, start);
}

/** Whatever their labels, a mail program puts the sender's mailbox first, then a time, and the subject last. */
function fieldsInOtherLanguageAt(lines: readonly string[], start: number): Header | undefined {
  const block = lines.slice(start, start + 7).map((line) => FIELD.exec(line.trim()));
  const fields = block.slice(0, block.includes(null) ? block.indexOf(null) : undefined);
  const values = fields.map((field) => field?.[2] ?? '');
  const [from = '', last = ''] = [values[0], values.at(-1)];
  if (isKnownLabel(fields[0]?.[1] ?? '') || !MAILBOX.test(from) || !values.some((value) => /\d[:.]\d\d/.test(value)))
    return undefined;
  const subject = values.length > 2 && !last.includes('@') ? last.replace(REPLY_MARKS, '') : undefined;
  return { length: values.length, subject, names: values.filter((value) => MAILBOX.test(value)).flatMap(namesIn) };
}

const isKnownLabel = (label: string): boolean =>
  [FROM, SUBJECT, SENT, RECIPIENT, OTHER, FORM_NAME, FORM_CONTACT].some((known) => known.test(label));

/** A word in a character set that Node does not know is left as it is. */
function decodeWords(value: string): string {
  return value.replace(ENCODED_WORD, (word, charset: string, method: string, text: string) => {
    const unquoted = text
      .replaceAll('_', ' ')
      .replace(/=([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
    try {
      return new TextDecoder(charset).decode(
        /b/i.test(method) ? Buffer.from(text, 'base64') : Buffer.from(unquoted, 'latin1'),
      );
    } catch {
      return word;
    }
  });
}

function fieldsAt(lines: readonly string[], start: number): Header | undefined {
  const fields: { label: string; value: string }[] = [];
  let end = start;
  for (let index = start; index < Math.min(lines.length, start + 200) && index <= end + 1; index++) {
    const line = lines[index] ?? '';
    const [, label = '', value = ''] = FIELD.exec(line.trim()) ?? [];
    const last = fields.at(-1);
    if (isKnownLabel(label)) fields.push({ label, value: decodeWords(value) });
    else if (last && index === end && line.trim() !== '' && (/^\s/.test(line) || last.value === ''))
      last.value += ` ${line.trim()}`;
    else if (last && line.trim() === '') continue;
    else break;
    end = index + 1;
  }
  const valueOf = (kind: RegExp): string | undefined => fields.find(({ label }) => kind.test(label))?.value;
  const [from, subject] = [valueOf(FROM), valueOf(SUBJECT)];
  // "From: 1 May" above "To: 31 May" is a range of dates.
  const hasSender =
    from !== undefined &&
    (subject !== undefined || valueOf(/^sent$/i) !== undefined || emailAddressesIn(from).length > 0);
  const isAtTop = start === 0 && (subject !== undefined || /^\p{Lu}/u.test(namesIn(from ?? '')[0] ?? ''));
  // After a colon, the same fields are an example of what is asked for.
  const isForm =
    lines.slice(0, start).findLast(Boolean)?.trim().endsWith(':') !== true &&
    valueOf(FORM_NAME) !== undefined &&
    fields.some(({ label, value }) => FORM_CONTACT.test(label) && emailAddressesIn(value).length > 0);
  if (!hasSender && !isAtTop && !isForm) return undefined;
  const people = fields.filter(
    ({ label, value }) =>
      FROM.test(label) ||
      FORM_NAME.test(label) ||
      (RECIPIENT.test(label) && (emailAddressesIn(value).length > 0 || /^cc$/i.test(label))),
  );
  return {
    length: end - start,
    subject: subject?.trim().replace(REPLY_MARKS, '') || undefined,
    names: people.flatMap(({ value }) => value.split(/;|(?<=>),/).flatMap(namesIn)),
  };
}

/** The name in `Jane Doe <jane@example.com>` or `"Doe, Jane" [mailto:…]`. */
function namesIn(mailbox: string): string[] {
  if (emailAddressesIn(mailbox).some((address) => ROLE_MAILBOX.test(address))) return [];
  const name = (mailbox.split(/[<[(]| via |\S*@/, 1)[0] ?? '')
    .replace(/["*]/g, '')
    .replace(/[\s,]+$/, '')
    .trim();
  return /^\p{L}[\p{L}'’., -]{1,60}$/u.test(name) ? [name.replace(/^(.+), (.+)$/, '$2 $1')] : [];
}
