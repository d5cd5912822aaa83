import matter from 'gray-matter';
import { withNewlines } from './position';
import { isMapping, parseYaml, unreadYaml, type Yaml } from './yaml';

const MAX_LENGTH = 32_000;

/** Blank lines, comments and one title may stand above the opening line. */
const GAP = String.raw`\s*(?:<!--(?:(?!-->)[^])*-->\s*){0,3}`;
const OPENING = new RegExp(String.raw`^(${GAP}(?:#{1,6} .*\r?\n${GAP})?)(?<![^\n\uFEFF])---(?!-)(.*)\r?\n`);
const STARTS_WITH_KEY = /^\s*(?:#.*\r?\n\s*){0,20}["']?[\w-]+["']?:(\s|$)/;

export interface FrontMatter extends Yaml {
  present: boolean;
  /** Its YAML. Empty when there is none that can be read. */
  source: string;
  /** Where its opening `---` is. */
  start: number;
  /** Where the Markdown begins. */
  bodyStart: number;
}

// A page is classified and then opened, one straight after the other.
let last: { text: string; front: FrontMatter } | undefined;

/** Every scalar is read as text, so that a commit such as `1234e56` keeps its spelling. Never throws. */
export function parseFrontMatter(text: string): FrontMatter {
  if (last?.text !== text) last = { text, front: read(withNewlines(text)) };
  return last.front;
}

const absent = (): FrontMatter => ({ ...unreadYaml(), present: false, source: '', start: 0, bodyStart: 0 });

function read(text: string): FrontMatter {
  const opening = OPENING.exec(text.slice(0, 2000));
  if (!opening) return absent();
  const { 0: head, 1: above = '', 2: language = '' } = opening;
  const start = above.length;
  const closing = text.indexOf('\n---', head.length - 1);
  const end = Math.min(head.length + MAX_LENGTH, closing < 0 ? Infinity : closing + 4);
  // Under a title, `---` is more often a rule across the page.
  if (above.trim() !== '' && !STARTS_WITH_KEY.test(text.slice(head.length, end))) return absent();
  const refuse = (message: string, bodyStart: number, overLimit = false): FrontMatter => {
    const flaw = { span: { start, end: start + 3 }, message };
    return { ...unreadYaml([flaw], overLimit), present: true, source: '', start, bodyStart };
  };

  if (closing < 0 || closing + 4 > end) {
    return closing >= 0
      ? refuse(`The front matter is longer than ${MAX_LENGTH} characters. Move text into the body.`, 0, true)
      : refuse('The front matter is never closed. End it with a line of `---`.', 0);
  }
  const source = text.slice(head.length, closing);
  const lineEnd = text.indexOf('\n', head.length + source.length + 1);
  const bodyStart = lineEnd < 0 ? text.length : lineEnd + 1;
  if (!/^(ya?ml)?$/i.test(language.trim()))
    return refuse('Front matter must be YAML. Remove what follows the opening `---`.', bodyStart);
  const parse = (): Yaml => parseOnce(source, head.length);
  return { ...(readFlatTexts(source, parse) ?? parse()), present: true, source, start, bodyStart };
}

const MOST_KEPT = 32;
const kept = new Map<string, Yaml>();

/** A pipeline's file is read for its kind, for its own rules, for the pipeline's, and again at the base. */
function parseOnce(source: string, offset: number): Yaml {
  const key = `${offset} ${source}`;
  const yaml = kept.get(key) ?? parseYaml(source.replace(/\r$/, ''), offset, 'failsafe');
  if (kept.set(key, yaml).size > MOST_KEPT) kept.delete(kept.keys().next().value ?? '');
  return yaml;
}

/** gray-matter's types leave this out. */
interface Engines {
  engines: { yaml: { parse(source: string): unknown } };
}

/** A line that is not `key: …`, indented or empty. */
const OTHER_LINE = /\n(?![A-Za-z][\w-]*:(?:[ \n]|$)| +\S|\n|$)/;
/** A comment, an anchor, a tag or a complex key. */
const YAML_MARK = /[&!#?](?<=[\s[{,:'"].)/;
/** A tab, a carriage return, a no-break space or a control character. */
const UNUSUAL_CHARACTER = /[^\n -~\u00a1-\u2027\u202a-\ufefe]/;

/**
 * Most agent files hold only texts and lists of texts. gray-matter's own YAML library reads those several times faster
 * than `parse`, which then runs only if a position is wanted. Undefined for any other front matter.
 */
function readFlatTexts(source: string, parse: () => Yaml): Yaml | undefined {
  const lines = `\n${source}`;
  if (OTHER_LINE.test(lines) || YAML_MARK.test(lines) || UNUSUAL_CHARACTER.test(lines)) return undefined;
  let data: unknown;
  try {
    data = (matter as unknown as Engines).engines.yaml.parse(source);
  } catch {
    return undefined;
  }
  const keys = isMapping(data) ? Object.keys(data) : [];
  const isFlat =
    isMapping(data) &&
    Object.values(data)
      .flat()
      .every((value) => typeof value === 'string');
  if (
    !isFlat ||
    new Set(keys.map((key) => key.toLowerCase().replaceAll('-', '_'))).size !== lines.match(/\n\w/g)?.length
  )
    return undefined;
  let parsed: Yaml | undefined;
  const located = (): Yaml => (parsed ??= parse());
  return {
    ...unreadYaml(),
    data: data as Yaml['data'],
    spanOf: (path) => located().spanOf(path),
    keySpanOf: (path) => located().keySpanOf(path),
  };
}
