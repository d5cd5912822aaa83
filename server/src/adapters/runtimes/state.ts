import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { parse } from 'jsonc-parser';
import type { z } from 'zod';
import type { Place } from '../../engine/ports';

const SCRIPT_OR_SETTINGS = /\.(sh|bash|zsh|[cm]?[jt]s|py|rb|php|toml|md)$/;

/** The parts of a settings file that we need. One that cannot be read is for its own program to complain of. */
export function parseJsonWith<Schema extends z.ZodType>(text: string, schema: Schema): z.output<Schema> | undefined {
  return schema.safeParse(parse(text)).data;
}

/** What an agent may not rewrite in its own state: the entries named, and any script or settings file beside them. */
export function protectedSettingsPaths(folder: string, names: string[]): string[] {
  const found = existsSync(folder) ? readdirSync(folder).filter((name) => SCRIPT_OR_SETTINGS.test(name)) : [];
  return [...names, ...found].map((name) => join(folder, name));
}

/** Only what exists can be made read-only, so missing entries are made, empty. A name without a dot is a folder. */
export function ensureEntries(folder: string, names: string[]): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const name of names) {
    const path = join(folder, name);
    if (existsSync(path)) continue;
    if (name.includes('.')) writeFileSync(path, name.endsWith('.json') ? '{}\n' : '', { flag: 'a' });
    else mkdirSync(path, { recursive: true });
  }
}

/** The project's folder, and each one above it in the checkout. */
export function foldersUp({ root, folder }: Place): string[] {
  const depth = relative(root, folder).split(sep).filter(Boolean).length;
  return depth === 0 ? [root] : [folder, ...foldersUp({ root, folder: dirname(folder) })];
}
