import { readdirSync, readFileSync, statSync, type Stats } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export const inHome = (...parts: string[]): string => join(homedir(), ...parts);

/** The folder that a variable names, else its default in the user's home. */
export const folderFrom = (variable: string, fallback: string): string => process.env[variable] || inHome(fallback);

export const inConfigHome = (...parts: string[]): string => join(folderFrom('XDG_CONFIG_HOME', '.config'), ...parts);

/** A settings file that the user may not have. */
export function readOptional(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

/** The names in a folder that the user may not have. */
export function namesIn(folder: string): string[] {
  try {
    return statOptional(folder)?.isDirectory() ? readdirSync(folder) : [];
  } catch {
    return [];
  }
}

export const pathsIn = (folder: string): string[] => namesIn(folder).map((name) => join(folder, name));

/** What a path leads to, unless it is missing or out of the user's reach. */
export function statOptional(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
