import { isSource, mostCommon } from '../../repo/source';

const PARENT = /\bclass\s+\w+(?:<[^>{]{0,200}>)?\s+extends\s+([\w\\.]+)|^class\s+\w+\(\s*([\w.]+)/gm;
const DECLARED = /^[ \t]*(?:(?:export|default|abstract|final|readonly)\s+){0,3}class\s+(\w+)/gm;
const MEANT_AS_BASE =
  /^[ \t]*(?:export\s+(?:default\s+)?)?(?:abstract\s+class\s|class\s+(?:\w*Base\b|(?:Base|Abstract)[_A-Z]))/m;

/**
 * The files of the classes that two or more others extend, then of those that are abstract or called a base,
 * which add-ons outside the repository extend. A change there reaches every feature at once.
 */
export function baseClassFiles(texts: ReadonlyMap<string, string>): string[] {
  const filesByClass = new Map<string, string[]>();
  const parents: string[] = [];
  for (const [path, text] of texts) {
    if (!isSource(path)) continue;
    for (const [, name = ''] of text.matchAll(DECLARED))
      filesByClass.set(name, [...(filesByClass.get(name) ?? []), path]);
    for (const [, curly, python] of text.matchAll(PARENT)) parents.push((curly ?? python ?? '').replace(/.*[\\.]/, ''));
  }
  const files = mostCommon(parents).flatMap(([name, count]) => {
    const found = filesByClass.get(name) ?? [];
    return count >= 2 && found.length === 1 ? found : [];
  });
  const meant = [...texts].flatMap(([path, text]) => (isSource(path) && MEANT_AS_BASE.test(text) ? path : []));
  return [...new Set([...files, ...meant])];
}
