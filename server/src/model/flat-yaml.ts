const KEY = /^([a-z][\w-]{0,80}): +(\S.*)$/;
const NOT_PLAIN = /^[-?:,[\]{}#&*!|>'"%@`]|: |:$| #/;

/**
 * Most agents' front matter is nothing but `key: text` lines, and the full parser takes most of the time of a large lint.
 * Gives what it would give for those, and undefined for anything else.
 */
export function flatYaml(source: string): Record<string, string> | undefined {
  const data: Record<string, string> = {};
  const seen = new Set<string>();
  for (const line of source.split(/\r?\n/)) {
    if (line === '') continue;
    const [, key, typed] = KEY.exec(line) ?? [];
    if (key === undefined || typed === undefined || /\p{Cc}|\uFEFF|\s$/u.test(typed)) return undefined;
    const value = NOT_PLAIN.test(typed) ? /^"([^"\\]*)"$/.exec(typed)?.[1] : typed;
    const name = key.toLowerCase().replaceAll('-', '_');
    if (value === undefined || seen.has(name)) return undefined;
    seen.add(name);
    data[key] = value;
  }
  return data;
}
