import type { Language } from './languages';

export interface Token {
  /** `text` is a line of prose or of a template, or a tag. */
  kind: 'word' | 'string' | 'mark' | 'comment' | 'text';
  text: string;
  line: number;
  lastLine: number;
  column: number;
}

type Rule = readonly [Token['kind'] | 'space', RegExp];

const space: Rule = ['space', /\s+/y];
const word: Rule = ['word', /[\w$\u0080-\uffff]+/y];
const mark: Rule = ['mark', /=>|->|::|\?\.|\.\.\.|\+\+|--|&&|\|\||[=!]==?|[-+*/.|&?<>:]=|[^]/y];
const blockComment: Rule = ['comment', /\/\*[^]*?(?:\*\/|$)/y];
const slashComment: Rule = ['comment', /\/\/.*/y];
const hashComment: Rule = ['comment', /#[^\r\n]*/y];
const lineString: Rule = ['string', /"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'/y];
const longString: Rule = ['string', /"(?:[^"\\]|\\[^])*(?:"|$)|'(?:[^'\\]|\\[^])*(?:'|$)/y];
const tripleString: Rule = ['string', /("""|''')(?:[^\\]|\\[^])*?(?:\1|$)/y];
const backticks: Rule = ['string', /`(?:[^`\\$]|\\[^]|\$\{(?:[^{}`]|`[^`]*`|\{[^{}`]*\})*\}|\$)*(?:`|$)/y];
// A slash starts a pattern only where a value is due.
const pattern: Rule = [
  'string',
  /(?=\/)(?<=(?:[(,=:[!&|?;{]|=>|\breturn)\s{0,80})\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//y,
];
const joinedLine: Rule = ['space', /\\\n/y];

const RULES: Record<Language, readonly Rule[]> = {
  php: [
    space,
    ['comment', /(?:\/\/|#(?!\[))(?:(?!\?>)[^\r\n])*/y],
    blockComment,
    ['string', /<<<[ \t]*(["']?)(\w+)\1[^]*?(?:\n[ \t]*\2\b|$)/y],
    longString,
    ['mark', /\?>/y],
    word,
    mark,
  ],
  js: [space, slashComment, blockComment, lineString, backticks, pattern, word, mark],
  json: [space, slashComment, blockComment, lineString, word, mark],
  python: [space, joinedLine, hashComment, tripleString, lineString, word, mark],
  go: [space, slashComment, blockComment, tripleString, lineString, backticks, word, mark],
  c: [space, slashComment, blockComment, ['string', /"(?:[^"\\]|\\[^])*"|'(?:[^'\\\n]|\\.)'/y], lineString, word, mark],
  script: [space, joinedLine, ['comment', /(?<!\S)#.*/y], longString, ['word', /\.(?= )/y], word, mark],
  ini: [space, ['comment', /(?<!\S)[#;].*/y], tripleString, lineString, word, mark],
  yaml: [space, ['comment', /(?<!\S)#.*/y], lineString, word, mark],
  markup: [space, ['comment', /<!--[^]*?(?:-->|$)|\{#\s[^]*?(?:#\}|$)/y], ['text', /<[^<>]*>|[^][^<\n]*/y]],
  text: [space, ['comment', /<!--[^]*?(?:-->|$)/y], ['text', /[^\n]+/y]],
};

const OUTSIDE_PHP: readonly Rule[] = [space, ['mark', /<\?(?:php|=)?/iy], ['text', /(?:(?!<\?)[^\n])+/y]];

/** Enough of a lexer to tell code from strings and comments. Line endings must be `\n`. */
export function tokensOf(source: string, language: Language): Token[] {
  const tokens: Token[] = [];
  let rules = language === 'php' ? OUTSIDE_PHP : RULES[language];
  let line = 1;
  let lineStart = 0;
  for (let at = 0; at < source.length;) {
    const [kind, text] = firstMatch(rules, source, at);
    const [firstLine, column] = [line, at - lineStart];
    // A line that ends in a backslash goes on, but the lines after it keep their numbers.
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) {
      line++;
      lineStart = at + end + 1;
    }
    const previous = tokens.at(-1);
    // One literal: a spread makes each token several times as large.
    if (kind !== 'space')
      tokens.push({ kind, text: kind === 'text' ? text.trim() : text, line: firstLine, lastLine: line, column });
    else if (text === '\\\n' && previous) previous.lastLine = line;
    if (language === 'php' && kind === 'mark' && /^(<\?|\?>)/.test(text))
      rules = text === '?>' ? OUTSIDE_PHP : RULES.php;
    at += text.length;
  }
  return tokens;
}

function firstMatch(rules: readonly Rule[], source: string, at: number): [Rule[0], string] {
  for (const [kind, expression] of rules) {
    expression.lastIndex = at;
    const text = expression.exec(source)?.[0];
    if (text) return [kind, text];
  }
  return ['mark', source.charAt(at)];
}
