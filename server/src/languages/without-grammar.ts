import type { ParseError } from 'jsonc-parser';
import { byBrackets } from './brackets';
import { blockComment, hashComments, slashStarComment, type Language } from './language';
import { readLines, readMarkup } from './markup';
import { nodeMaker, type Syntax } from './syntax';

const SLASH_COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/;
const cLike = { read: byBrackets(SLASH_COMMENT) };
const script = { read: byBrackets(/(?<!\S)#.*/) };
const ini = { read: byBrackets(/(?<!\S)[#;].*/, 'data'), holds: 'data' } as const;
const markup = { read: readMarkup, holds: 'text' } as const;

/** It gives only the first error, so that JSON with comments has as many after a change as before. */
async function readJson(source: string): Promise<Syntax> {
  const errors: ParseError[] = [];
  (await import('jsonc-parser')).parse(source, errors, { disallowComments: true });
  const first = errors.slice(0, 1).map(({ offset }) => nodeMaker(source)('error', offset, offset));
  return { ...byBrackets(SLASH_COMMENT, 'data')(source), errors: first };
}

export const plainText: Language = { extensions: '', read: readLines, holds: 'text' };

/** Languages and formats that are read by their brackets, their tags or their lines. */
export const withoutGrammar: Language[] = [
  { ...cLike, extensions: 'c h cc cpp hpp cs kt kts swift scala groovy dart', commentOut: slashStarComment },
  { ...cLike, extensions: 'gradle css scss less' },
  { ...script, extensions: 'pl pm', shebang: /\bperl/, commentOut: (code) => `1;\n__END__\n${code}` },
  { ...script, extensions: 'r', commentOut: hashComments },
  { extensions: 'json jsonc json5', read: readJson, holds: 'data' },
  { ...ini, extensions: 'toml', commentOut: hashComments },
  { ...ini, extensions: 'ini cfg conf properties' },
  { ...markup, extensions: 'xml html htm svg csproj' },
  { ...markup, extensions: 'vue svelte', commentOut: blockComment('<!--', '-->') },
  { ...markup, extensions: 'twig', commentOut: blockComment('{#', '#}') },
  { ...plainText, extensions: 'jinja jinja2 j2 njk', commentOut: blockComment('{#', '#}') },
  { ...plainText, extensions: 'hbs handlebars', commentOut: blockComment('{{!--', '--}}') },
  { ...plainText, extensions: 'lua', commentOut: blockComment('--[=====[', ']=====]') },
  { ...plainText, extensions: 'ex exs jl ps1', commentOut: hashComments },
];
