/** Functions that count and sort. One that rewrites text could carry a value past the redactor, or read a file. */
const FUNCTIONS = new Set(
  `count sum avg min max length char_length abs round floor ceil date year month day now curdate datediff date_add date_sub
  unix_timestamp from_unixtime if ifnull nullif coalesce json_valid json_length json_keys`.split(/\s+/),
);
/** Words that a bracket may follow. */
const KEYWORDS = new Set(
  'select from where and or not in exists on as join using union all by having when then else like between with distinct over index'.split(
    ' ',
  ),
);

const TOKEN = /'(?:[^'\\]|\\.|'')*'|"(?:[^"\\]|\\.|"")*"|`[^`]*`|--|\/\*|[\w$\u0080-\uffff]+|\S/gs;

/** Why this is no plain read of the site's own database, if it is not. `others` are the server's other databases. */
export function sqlRefusal(sql: string, others: readonly string[]): string | undefined {
  const words = (sql.replace(/;\s*$/, '').match(TOKEN) ?? []).map((token) => token.replace(/^`|`$/g, '').toLowerCase());
  if (words[0] !== 'select' && words[0] !== 'with') return 'Only a SELECT is run. `schema` describes the tables.';
  for (const [at, word] of words.entries()) {
    const next = words[at + 1];
    if ([';', '--', '/*', '#', '@'].includes(word)) return 'Give one statement, with no comment or variable.';
    if (['into', 'update', 'lock', 'procedure'].includes(word))
      return `A query may only read, so it cannot say ${word.toUpperCase()}.`;
    if (next === '.' && others.some((name) => name.toLowerCase() === word))
      return "Only the site's own database can be read.";
    if (next === '(' && /^[\w$]/.test(word) && !FUNCTIONS.has(word) && !KEYWORDS.has(word)) {
      return `${word.toUpperCase()}() is not available. These are: ${[...FUNCTIONS].join(', ').toUpperCase()}.`;
    }
  }
  return undefined;
}
