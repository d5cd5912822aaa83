import { posix } from 'node:path';

const lettersAndDigits = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '');

/** What code calls the thing in a file: `class-hide-expired.php`, `Hide_Expired` and `hideExpired` are one name. */
export function comparableName(path: string): string {
  const { name, dir } = posix.parse(path);
  return lettersAndDigits(isIndex(path) ? posix.basename(dir) : name.replace(/^class[-.]/, ''));
}

export function isIndex(path: string): boolean {
  return /(^|\/)(index|__init__)\.\w+$/.test(path);
}

/** Each word of a line, as `nameOf` would spell it. */
export function comparableWords(line: string): string[] {
  return (line.match(/[\w-]+/g) ?? []).map((word) => lettersAndDigits(word.replace(/^class-/, '')));
}
