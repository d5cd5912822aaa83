import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** A file that ships with the program, by its path from the package's root. */
export function assetPath(...parts: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve('#manifest')), ...parts);
}
