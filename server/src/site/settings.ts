import { isDeepStrictEqual } from 'node:util';
import { applyEdits, modify, parse, printParseErrorCode, type JSONPath, type ParseError } from 'jsonc-parser';
import { UserError } from '../model/errors';
import { read } from './files';
import type { Plan } from './plan';

/** Something of ours in a user's JSON file: an item of the list at a path, or the value there. */
export type Entry = { at: string[]; item: unknown } | { at: string[]; value: unknown };

export const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function parseSettings(file: string, given: string | undefined): Record<string, unknown> {
  const errors: ParseError[] = [];
  const text = given?.replace(/^\uFEFF/, '') ?? '';
  const settings: unknown = text.trim() ? parse(text, errors, { allowTrailingComma: true }) : {};
  const [first] = errors;
  if (!first && isTable(settings)) return settings;
  const cause = first
    ? `${printParseErrorCode(first.error)} on line ${text.slice(0, first.offset).split('\n').length}`
    : 'it is not an object';
  throw new UserError(`${file} cannot be read: ${cause}. Mend it, and run this again.`);
}

export function valueAt(settings: unknown, path: readonly string[]): unknown {
  return path.reduce((value, key) => (isTable(value) ? value[key] : undefined), settings);
}

/** Makes these our entries in a file, after the user's own and in this order. Their keys, comments and layout stay. */
export function planSettings(plan: Plan, file: string, wanted: Entry[], start = '{}\n'): void {
  const earlier = plan.site.written[file] ?? [];
  if (wanted.length + earlier.length === 0) return;
  // An item that the user listed first stays theirs, and so outlasts our need of it.
  const present = new Settings(file, read(file) ?? '');
  const entries = wanted.filter((entry) => earlier.includes(JSON.stringify(entry)) || present.indexOf(entry) < 0);
  const known = [...new Set([...earlier, ...entries.map((entry) => JSON.stringify(entry))])];
  plan.site.written[file] = known;
  plan.file(file, (old) => {
    if (old === undefined && entries.length === 0) return old;
    const document = new Settings(file, old?.trim() ? old : start);
    const before = JSON.stringify(document.at([]));
    for (const entry of known) document.remove(JSON.parse(entry) as Entry);
    for (const entry of entries) document.add(entry);
    const isSame = old?.trim() && JSON.stringify(document.at([])) === before;
    return isSame ? old : document.text;
  });
}

class Settings {
  constructor(
    private readonly file: string,
    public text: string,
  ) {}

  at(path: readonly string[]): unknown {
    return valueAt(parseSettings(this.file, this.text), path);
  }

  indexOf(entry: Entry): number {
    const list = this.at(entry.at);
    return 'item' in entry && Array.isArray(list) ? list.findIndex((item) => isDeepStrictEqual(item, entry.item)) : -1;
  }

  remove(entry: Entry): void {
    if ('value' in entry) {
      if (isDeepStrictEqual(this.at(entry.at), entry.value)) this.set(entry.at, undefined);
      return;
    }
    const index = this.indexOf(entry);
    if (index >= 0) this.set([...entry.at, index], undefined);
  }

  add(entry: Entry): void {
    for (let depth = 1; depth < entry.at.length; depth++) {
      const path = entry.at.slice(0, depth);
      const parent = this.at(path);
      // OpenCode's short form of a rule for everything.
      if (path[0] === 'permission' && typeof parent === 'string') this.set(path, { '*': parent });
      else if (parent !== undefined && !isTable(parent)) this.refuse(path, 'is not an object');
    }
    const found = this.at(entry.at);
    if ('value' in entry) {
      if (found !== undefined) this.refuse(entry.at, `must be ${JSON.stringify(entry.value)} on this site`);
      this.set(entry.at, entry.value);
    } else {
      if (found !== undefined && !Array.isArray(found)) this.refuse(entry.at, 'is not a list');
      this.set([...entry.at, -1], entry.item);
    }
  }

  private set(path: JSONPath, value: unknown): void {
    const mark = this.text.startsWith('\uFEFF') ? '\uFEFF' : '';
    const text = this.text.slice(mark.length);
    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
    const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
    this.text = mark + applyEdits(text, modify(text, path, value, { formattingOptions }));
  }

  private refuse(path: readonly string[], fault: string): never {
    throw new UserError(`In ${this.file}, \`${path.join('.')}\` ${fault}. Mend or remove it, and run this again.`);
  }
}
