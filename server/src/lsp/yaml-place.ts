/** Where the cursor is in some YAML. */
export interface YamlPlace {
  /** The keys above it, in lower case, outermost first. */
  keys: string[];
  /** Whether it follows `key:` on its own line. */
  inValue: boolean;
  /** What has been typed of the word under it. */
  word: string;
}

const KEY = /^([ -]*)([\w-]+) *:(?= |$)/;

/** Read from the indentation of the text before the cursor, since YAML that is being typed seldom parses. */
export function yamlPlace(before: string): YamlPlace {
  const lines = before.split(/\r?\n/);
  const line = lines.pop() ?? '';
  const own = KEY.exec(line);
  const keys = own?.[2] ? [own[2]] : [];
  const lead = /^[ -]*/.exec(line)?.[0] ?? '';
  let depth = lead.length;
  for (const above of lines.reverse()) {
    const [, indent, key] = KEY.exec(above) ?? [];
    if (indent === undefined || key === undefined || indent.length >= depth) continue;
    keys.unshift(key);
    depth = indent.length;
  }
  const typed = line.slice(own?.[0].length ?? lead.length);
  const word =
    typed
      .split(/[[,]/)
      .at(-1)
      ?.replace(/^[\s"']+/, '') ?? '';
  return { keys: keys.map((key) => key.toLowerCase()), inValue: own !== null, word };
}
