import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** A file that ships with the program, by its path from the package's root. `#manifest` is package.json's own name for itself. */
export function assetPath(...parts: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve('#manifest')), ...parts);
}
