import { isSource, mostCommon } from '../../repo/source';

const MOST_PROTECTED = 8;
const PARENT = /\bclass\s+\w+(?:<[^>{]{0,200}>)?\s+extends\s+([\w\\.]+)|^class\s+\w+\(\s*([\w.]+)/gm;
const DECLARED = /^[ \t]*(?:(?:export|default|abstract|final|readonly)\s+){0,3}class\s+(\w+)/gm;

/** The files of the classes that two or more others extend: a change there reaches every feature at once. */
export function baseClassFiles(texts: ReadonlyMap<string, string>): string[] {
  const homes = new Map<string, string[]>();
  const parents: string[] = [];
  for (const [path, text] of texts) {
    if (!isSource(path)) continue;
    for (const [, name = ''] of text.matchAll(DECLARED)) homes.set(name, [...(homes.get(name) ?? []), path]);
    for (const [, curly, python] of text.matchAll(PARENT)) parents.push((curly ?? python ?? '').replace(/.*[\\.]/, ''));
  }
  const files = mostCommon(parents).flatMap(([name, count]) => {
    const found = homes.get(name) ?? [];
    return count >= 2 && found.length === 1 ? found : [];
  });
  return [...new Set(files)].slice(0, MOST_PROTECTED);
}
