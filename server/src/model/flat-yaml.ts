import { maskValues, unquotedValues } from './yaml-repair';
import type { Yaml } from './yaml';

const ENTRY = /([a-z][a-z-]{0,80}): +(\S.*)(?:\r?\n|$)((?: +\S.*(?:\r?\n|$))*)(?:\r?\n)*/y;
const NOT_PLAIN = /^[-?:,[\]{}#&*!|>'"%@`]|: |:$| #/;
const COLON_SLIP = /^(?=.*$)[\w-]+: +\w(?:(?! #).)*: /;
const ODD_CHARACTER = /[^\P{Cc}\r\n]|\r(?!\n)|[\uFEFF\u00a0]|[^\S\r\n]$/mu;

/**
 * Most agents' front matter is nothing but `key: text` entries, and the full parser would take most of the time of a large lint.
 * Gives what it would give for those, and undefined for anything else.
 */
export function flatYaml(source: string, offset: number): Pick<Yaml, 'data' | 'slips'> | undefined {
  if (ODD_CHARACTER.test(source)) return undefined;
  const data = readEntries(source);
  if (data) return { data, slips: [] };
  const slips = unquotedValues(source, (entry) => COLON_SLIP.test(entry));
  const repaired = slips.length > 0 ? readEntries(maskValues(source, slips)) : undefined;
  if (!repaired) return undefined;
  for (const { key, value } of slips) repaired[key] = value;
  return {
    data: repaired,
    slips: slips.map((slip) => ({ ...slip, span: { start: slip.span.start + offset, end: slip.span.end + offset } })),
  };
}

function readEntries(source: string): Record<string, string> | undefined {
  const data: Record<string, string> = {};
  for (ENTRY.lastIndex = 0; ENTRY.lastIndex < source.length;) {
    const [, key, typed = '', below = ''] = ENTRY.exec(source) ?? [];
    if (key === undefined || Object.hasOwn(data, key)) return undefined;
    const value = below ? blockText(typed, below) : NOT_PLAIN.test(typed) ? quotedText(typed) : typed;
    if (value === undefined) return undefined;
    data[key] = value;
  }
  return data;
}

function quotedText(typed: string): string | undefined {
  return /^"(?:[^"\\]|\\["\\n])*"$/.test(typed) ? (JSON.parse(typed) as string) : undefined;
}

/** A `>` or `|` block whose lines are all indented alike. */
function blockText(header: string, below: string): string | undefined {
  const lines = below.trimEnd().split(/\r?\n/);
  if (!/^[>|]-?$/.test(header) || new Set(lines.map((line) => line.search(/[^ ]/))).size > 1) return undefined;
  return (
    lines.map((line) => line.replace(/^ +/, '')).join(header.startsWith('>') ? ' ' : '\n') +
    (header.endsWith('-') ? '' : '\n')
  );
}
