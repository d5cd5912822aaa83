import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, delimiter, join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { escapeRegExp } from '../../../../system/text';
import type { Answer, Request } from '../protocol';

/** Paths are absolute, here and in the answer. */
export interface Go extends Omit<Request, 'write' | 'files'> {
  written: string[];
  files?: string[];
}

/** A runner that is loaded, and runs tests as often as it is asked. */
export type Loaded = (go: Go) => Promise<Answer>;

/** Loads the runner that the command calls as `program`, with the command's arguments. */
export type Load = (program: string, args: string[]) => Promise<Loaded> | Loaded;

/** A `require` that finds this package where the command would: by the program's path, in the project, or on PATH. */
export function requireFor(name: string, program: string): NodeJS.Require {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, program));
  const places = basename(program) === program ? ['package.json', ...onPath] : [program];
  for (const place of places) {
    const found = createRequire(existsSync(place) ? realpathSync.native(place) : resolve(place));
    if (found.resolve.paths(name)?.some((folder) => existsSync(join(folder, name)))) return found;
  }
  throw new Error(`${name} is not installed.`);
}

/** A test may change the folder. */
export const ROOT = process.cwd();

export const withSlashes = (file: string): string => file.replaceAll('\\', '/');
export const fromRoot = (file: string): string => withSlashes(relative(ROOT, file));

/** A pattern for the names that end in one of these titles. */
export const endingIn = (titles: readonly string[]): string => `(${titles.map(escapeRegExp).join('|')})$`;

export const importFile = (path: string): Promise<unknown> => import(pathToFileURL(path).href);

export const messageOf = (error: unknown): string => {
  const { name = 'Error', message = String(error) } = (error ?? {}) as Partial<Error>;
  return `${name}: ${message}`;
};
