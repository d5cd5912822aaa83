import type { SecretSpan } from '../../adapters/secrets/spans';
import { countWords, PHRASE_WORDS, PrivatePhrases } from './private-phrases';

/** Words that are not masked even as an account's name, since test reports and screens are full of them. */
const ORDINARY = new Set(
  `admin administrator editor author contributor subscriber customer user users guest visitor person owner manager member shop store
  support info sales team staff webmaster root dev developer local demo sample example site wordpress woocommerce first last name
  test tests tester testing pass passed passing fail failed failing failure failures error errors warning warnings notice skipped
  risky incomplete pending assertions time memory runtime suites total done none null true false the and not new page post path
  password database read more learn view show see click here contact us send submit message form get started in up out now sign log
  thank you your my our account order orders add to cart buy subscribe download request email address phone number full no reply
  yes other general inquiry enquiry question service`.split(/\s+/),
);

/** Such as `Shop Manager` or `Read More`, which have the form of a person's name. */
const isOrdinary = (value: string): boolean => value.split(' ').every((word) => ORDINARY.has(word.toLowerCase()));

const isWord = (code: number): boolean =>
  (code >= 48 && code <= 57) || (code >= 65 && code <= 90) || (code >= 97 && code <= 122);

/** The value as plain text, as UTF-8 read as Latin-1, and escaped for JSON, a URL and HTML. */
function formsOf(value: string): string[] {
  const html = value.replaceAll('&', '&amp;');
  const plain = [
    value,
    value.includes('@') ? value.toLowerCase() : value,
    html.replaceAll("'", '&#039;'),
    html.replaceAll("'", '&#8217;'),
  ];
  const json = JSON.stringify(value)
    .slice(1, -1)
    .replace(/[^\0-\x7f]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const url = new URLSearchParams({ v: value }).toString().slice(2);
  return [
    ...plain,
    ...plain.map((form) => Buffer.from(form).toString('latin1')),
    json,
    json.replaceAll('/', '\\/'),
    url,
    url.replaceAll('+', '%20'),
  ];
}

/** A site's names, addresses and keys. A shop has too many for one pattern, so they are looked up by their start. */
export class PrivateWords {
  private readonly forms = new Set<string>();
  private readonly lengths = new Map<string, Set<number>>();
  private readonly phrases = new PrivatePhrases();

  /** A single word that the project's own `source` uses is left alone: masking it would garble every diff. */
  add(values: Iterable<string>, source = ''): void {
    const used = new Set(source.match(/[A-Za-z]{3,}/g));
    for (const value of values) {
      const tooShort = value.length < (/^[\0-\x7f]*$/.test(value) ? 3 : 2);
      if (tooShort || /^\d{1,6}$|^127\.0\.0\.1$|^::1$/.test(value) || isOrdinary(value) || used.has(value)) continue;
      for (const form of formsOf(value)) {
        this.forms.add(form);
        this.lengths.set(form.slice(0, 2), (this.lengths.get(form.slice(0, 2)) ?? new Set<number>()).add(form.length));
      }
    }
  }

  /** Lines that people wrote. One that is too short to hold a phrase is masked whole, unless it is a single word. */
  addFreeText(lines: readonly string[], source: string): void {
    this.phrases.add(lines, source);
    const isShort = (line: string, count = countWords(line)): boolean => count > 1 && count < PHRASE_WORDS;
    const short = new Set(lines.filter((line) => isShort(line) && /\p{L}{2}/u.test(line)));
    for (const text of source.split(/['"`<>\n]/)) short.delete(text.trim());
    this.add(short);
  }

  spans = (text: string): SecretSpan[] => {
    const spans = this.phrases.spans(text);
    const inWord = (at: number): boolean => isWord(text.charCodeAt(at - 1)) && isWord(text.charCodeAt(at));
    for (let at = 0; this.forms.size > 0 && at < text.length; at++) {
      // JSON writes a line break before a name as `\n`.
      if (inWord(at) && text[at - 2] !== '\\') continue;
      for (const length of this.lengths.get(text.slice(at, at + 2)) ?? []) {
        const end = at + length;
        if (end <= text.length && !inWord(end) && this.forms.has(text.slice(at, end))) spans.push([at, end]);
      }
    }
    return spans;
  };
}
