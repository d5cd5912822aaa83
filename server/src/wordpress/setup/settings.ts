import { join, relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { UserError } from '../../system/errors';
import { isMapping } from '../../model/yaml';
import { readIfExists } from './files';
import { withMember, withoutMember } from '../../model/json-text';
import type { FileEdit, SetupPlan } from './plan';
import { allSites, siteId, type AgentSite } from './record';

/** Something of ours in a user's JSON file: an item of the list at a path, or the value there. */
export type SettingsEntry = { at: string[]; item: unknown } | { at: string[]; value: unknown };

export function parseSettings(file: string, given: string | undefined): Record<string, unknown> {
  const errors: ParseError[] = [];
  const text = given?.replace(/^\uFEFF/, '') ?? '';
  const settings: unknown = text.trim() ? parse(text, errors, { allowTrailingComma: true }) : {};
  const [first] = errors;
  if (!first && isMapping(settings)) return settings;
  const cause = first
    ? `${printParseErrorCode(first.error)} on line ${text.slice(0, first.offset).split('\n').length}`
    : 'it is not an object';
  throw new UserError(`${file} cannot be read: ${cause}. Mend it, and run this again.`);
}

export function valueAt(settings: unknown, path: readonly string[]): unknown {
  return path.reduce((value, key) => (isMapping(value) ? value[key] : undefined), settings);
}

/**
 * Makes these our entries in a file, after the user's own and in this order. Their keys, comments and layout stay.
 * Gives the text that the file will have.
 */
export function planSettings(
  plan: SetupPlan,
  file: string,
  wanted: SettingsEntry[],
  start = '{}\n',
): string | undefined {
  const { site } = plan;
  if (wanted.length === 0 && !site.written[file]?.length) return readIfExists(file);
  const present = new SettingsFile(file, readIfExists(file) ?? '');
  const earlier = site.written[file] ?? inherited(site, file, present);
  // An entry that the user wrote first is not recorded as ours, so it is never removed. It is only moved into our order.
  const ours = wanted.filter((entry) => earlier.includes(JSON.stringify(entry)) || !present.has(entry));
  const entries = wanted.filter((entry) => 'value' in entry || ours.includes(entry));
  const known = [...new Set([...earlier, ...ours.map((entry) => JSON.stringify(entry))])];
  site.written[file] = known;
  const edit: FileEdit = (old) => {
    if (old === undefined && entries.length === 0) return old;
    const document = new SettingsFile(file, old?.trim() ? old : start);
    const before = JSON.stringify(document.at([]));
    for (const entry of known) document.remove(JSON.parse(entry) as SettingsEntry);
    for (const entry of entries) if (!ours.includes(entry)) document.remove(entry);
    for (const entry of entries) document.add(entry);
    const isSame = old?.trim() && JSON.stringify(document.at([])) === before;
    return isSame ? old : document.text;
  };
  return plan.file(file, edit);
}

/** A site that was copied or moved comes with the entries of its original, which lead to that one's memory. */
function inherited({ path }: AgentSite, file: string, present: SettingsFile): string[] {
  if (!present.text) return [];
  return allSites().flatMap((other) => {
    const entries = other.written[join(other.path, relative(path, file))] ?? [];
    const siteSpecific = entries.filter((entry) => entry.includes(siteId(other.path)));
    const found = siteSpecific.filter((entry) => present.has(JSON.parse(entry) as SettingsEntry));
    // Four matching entries or fewer may come from a file that the user shares between sites, and are left.
    return found.length > 4 ? entries : [];
  });
}

class SettingsFile {
  constructor(
    private readonly file: string,
    public text: string,
  ) {}

  at(path: readonly string[]): unknown {
    return valueAt(parseSettings(this.file, this.text), path);
  }

  has(entry: SettingsEntry): boolean {
    return this.pathOf(entry) !== undefined;
  }

  remove(entry: SettingsEntry): void {
    const path = this.pathOf(entry);
    if (path) this.text = withoutMember(this.text, path);
  }

  add(entry: SettingsEntry): void {
    for (let depth = 1; depth < entry.at.length; depth++) {
      const path = entry.at.slice(0, depth);
      const parent = this.at(path);
      // OpenCode's short form of a rule for everything.
      if (path[0] === 'permission' && typeof parent === 'string') this.set(path, { '*': parent });
      else if (parent !== undefined && !isMapping(parent)) this.refuse(path, 'is not an object');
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

  private pathOf(entry: SettingsEntry): (string | number)[] | undefined {
    const found = this.at(entry.at);
    if ('value' in entry) return isDeepStrictEqual(found, entry.value) ? entry.at : undefined;
    const index = Array.isArray(found) ? found.findIndex((item) => isDeepStrictEqual(item, entry.item)) : -1;
    return index < 0 ? undefined : [...entry.at, index];
  }

  private set(path: (string | number)[], value: unknown): void {
    this.text = withMember(this.text, path, value);
  }

  private refuse(path: readonly string[], fault: string): never {
    throw new UserError(`In ${this.file}, \`${path.join('.')}\` ${fault}. Mend or remove it, and run this again.`);
  }
}
