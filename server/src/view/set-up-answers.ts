import { existsSync } from 'node:fs';
import { join } from 'node:path';

// The answers to set-up's questions, as the editor and the terminal both take them.

/** A comma that is not inside a glob's braces: the first of "a.txt, *.{js,css}". */
const SEPARATOR = /,(?![^{]*\})/;
/** From the first part of a path that holds a wildcard: "*.php" of "src/*.php". */
const GLOB_PART = /(?<![^/])[^/*?{[]*[*?{[].*/;

/** `edit` and `protect` may name files that are still to be made. */
const MUST_EXIST: Record<string, string | undefined> = { source: 'source folder', register: 'registration file' };

/** Paths with commas between, or "none". */
export function readList(typed: string): string[] {
  const entries = typed.split(SEPARATOR).map((entry) => entry.trim());
  return entries.filter((entry) => !/^(none)?$/i.test(entry));
}

/** Why the answer to one question cannot be taken, if it cannot. */
export function answerFault(project: string, question: string, answer: string | readonly string[]): string | undefined {
  const noun = MUST_EXIST[question];
  if (noun === undefined) return undefined;
  const missing = [answer].flat().find((path) => !existsSync(join(project, path.replace(GLOB_PART, ''))));
  return missing === undefined ? undefined : `The ${noun} "${missing}" does not exist in ${project}.`;
}
