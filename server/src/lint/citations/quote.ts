import type { Span } from '../../model/span';

export interface Quote {
  text: string;
  span: Span;
}

/** What may stand between quoted code and its citation: marks, a word for what it is, and a preposition. */
const BETWEEN =
  /^[\s*_]*(?:(?:filter|action|hook|method|function|call|class|constant|option)\s+)?(?:[(,:—–@-]|\|(?= [a-z]+ (?:at|in|on) ))?\s*(?:(?:(?:is\s+)?(?:(?:currently|already)\s+)?(?:defined|declared|fired|applied|called|registered|used|read|set)\s+|(?:is|lives|sits|starts|begins|fires|appears|occurs)\s+)?(?<preposition>at|in|on)\s+|see\s+)?[(*_]*(?:\[|\[[^\]]*\]\()?$/i;
const ABSENT =
  /(?:\b(?:no|not|never|nothing|none|neither|nor|without|lacks?|missing|instead of)|n['’]t)\b(?:(?! but | and [a-z]+s )[^.;:,])*$/i;
const PLANNED = /\b(?:add|adds|adding|insert|inserts|append|put|place|register|new|will|would|gains?)\b[^.;]*$/i;
/** A command, a route, an address, a path or a citation. */
const NOT_CODE =
  /^(?:grep|rg|git|find|sed|npm|npx|pnpm|yarn|composer|wp|GET|POST|PUT|PATCH|DELETE) |^\/[\w[:{<]|^\w+:\/\/|^\?\w+=|^<[a-z]+>$|→|^[\w.-]+\/[\w./-]+\.\w+$|^[^\s(]*(?:\.(?:php|[jt]sx?|py|md|json|ya?ml|s?css|txt)|\/|[:#]L?\d[\d,–L-]*)$/;

/** `return rows`, `const LIMIT = 20`, `limit: int = 20` or `rows.sort();`. */
const STATEMENT = /^(?:return|const|let|var|class|def|func|function|fn|if|throw|await|export|import) \S|\S :?= \S|\S;$/;
export const isStatement = (code: string): boolean => STATEMENT.test(code);
/** After a stray backtick, the words between two pieces of code look like code: "` is a check (`". */
const PROSE = /^`(?:\s[^]*\S|[),.;:]+\s[^]*|[^]*\s\()`$/;

/** The code that a citation at `start` vouches for. Code that is said to be absent, or still to be written, is none. */
export function quoteBefore(raw: string, code: Span | undefined, start: number): Quote | undefined {
  if (!code || start - code.end > 80 || code.end - code.start > 2000) return undefined;
  const quote = raw
    .slice(code.start, code.end)
    .replace(/^`+|`+$/g, '')
    .replaceAll('\\|', '|')
    .trim();
  if (!/\w/.test(quote) || NOT_CODE.test(quote) || PROSE.test(raw.slice(code.start, code.end))) return undefined;
  const between = raw.slice(code.end, start).replace(/\s+/g, ' ');
  const lead = raw.slice(Math.max(0, code.start - 60), code.start);
  if (between.trim() === '|') return /\|\s*$/.test(lead) ? { text: quote, span: code } : undefined;
  const link = BETWEEN.exec(between);
  if (!link || ABSENT.test(lead) || (link.groups?.preposition && PLANNED.test(lead))) return undefined;
  return { text: quote, span: code };
}

/** What may stand between a citation and the code after it: a dash, a colon, a bracket, or a verb such as "defines". */
const LEADS_ON =
  /^[`*)]{0,4}(?: ?[—–:|] ?| - | ?\(| (?<verb>defines|declares|exports|calls|uses|has|contains|fires|applies|registers|returns) )(?:the )?\*{0,2}(?:`(?<code>[^`]{2,200})`|(?<bare>[a-z]+(?:[A-Z_][a-z\d]+)+(?:\(\))?)(?![\w./-]))/d;
/** Any other words between a citation and code, as in " reads " or " falls back with ". */
const TELLS = /^[`*)]{0,4} (?:[—–-] )?(?<words>(?:[a-z]+ ){0,2}[a-z]+s(?: [a-z]+){0,3}):? `(?<code>[^`]{2,200})`/d;
/** A verb whose object stands at the cited line. */
const SHOWS =
  /^(?:(?:currently|already|only|just|still) )?(?:reads|says|holds|does|passes|sets|runs|invokes|creates|builds|checks|throws|awaits|calls|uses|returns)$/;
/** Words that make the code something else than what the line holds. */
const TURNS_AWAY =
  /\b(?:no|not|never|without|instead|missing|lacks|omits|skips|ignores|needs|becomes|gets|gains|adds|changes|replaces|expects|assumes|should|will|must|was|to|by|like|than|when|if|unless)\b/;

/** Code after a citation, where only its look says that it is quoted. */
function codeToldOf(rest: string): RegExpExecArray | null {
  const found = TELLS.exec(rest);
  const { words = '', code = '' } = found?.groups ?? {};
  const isQuoted = isStatement(code) || (SHOWS.test(words) && /\w\(.*\)|\w=\S/.test(code));
  return isQuoted && !TURNS_AWAY.test(words) ? found : null;
}

/** `rows()`, `buildRows`, `docs_args` or `Table::rows`. */
const SYMBOL = /^(?=.*(?:\)$|[a-z][A-Z]|[A-Za-z]_[A-Za-z]|::))[\w$:.>\\-]+(?:\([^()]*\))?$/;
/** The code is the subject of another statement: it has its own citation, is to be changed, or is said not to be there. */
const GOES_ON =
  /^`?\*{0,2} ?(?:[(,]? ?(?:at |in )?`?[\w@./-]+[:#]L?\d|\(?(?:at |on )?lines? \d|→|->|.{0,30}\b(?:not|never|missing|absent|should|will|must|needs?)\b)/;

/** The name that follows a citation which ends at `end`, or any code that it is said to hold. */
export function quoteAfter(raw: string, end: number): Quote | undefined {
  const rest = raw.slice(end, end + 250);
  const found = codeToldOf(rest) ?? LEADS_ON.exec(rest);
  const { words, verb = words, code, bare } = found?.groups ?? {};
  const [from, to] = found?.indices?.groups?.[code ? 'code' : 'bare'] ?? [];
  const text = code ?? bare;
  if (!text || from === undefined || to === undefined || NOT_CODE.test(text)) return undefined;
  if (!(verb && code) && !SYMBOL.test(text)) return undefined;
  return GOES_ON.test(raw.slice(end + to, end + to + 200))
    ? undefined
    : { text, span: { start: end + from, end: end + to } };
}
