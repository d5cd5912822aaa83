import type { Addition } from './compare';
import { isGroup, outline, tokensIn, type Unit } from './syntax';
import type { Token } from './tokens';

const IMPORT =
  /^(import\b(?! \()|import \($|from .* import\b|use\b(?! \()|using |# include|(pub )?mod \w+$|(require|include)(_once|_relative)?\b(?! \( \.)|(const|let|var) \S+ = (await )?(require|import) \(( \. \w+)?$)/;

/** The import that this addition is, or that it adds a name to. */
export function importOf({ unit, group, within }: Addition): Unit | undefined {
  // In a Vue or Svelte file, a line of the script is one piece of text.
  const statement = group.kind === 'block' || unit.parts[0]?.kind === 'text' ? unit : within.at(-1);
  return statement && IMPORT.test(outline(statement)) ? statement : undefined;
}

/** The names that an added import brings into the file. */
export function boundBy({ unit, group }: Addition): string[] {
  const lastWord = ({ parts }: Unit): string[] =>
    parts
      .filter(({ kind }) => kind === 'word')
      .slice(-1)
      .map(({ text }) => text);
  if (group.kind !== 'block') return lastWord(unit);
  if (/^(require|include|#)/.test(unit.key)) return [];
  const end = unit.parts.findIndex(({ text }, index) => index > 0 && (text === 'from' || text === '='));
  const parts = end < 0 ? unit.parts : unit.parts.slice(0, end);
  // `import a.b` in Python binds `a` again, which changes nothing.
  const listed = parts
    .filter(isGroup)
    .flatMap(({ units }) => units.filter((name) => !/ \. \w+$/.test(name.key)).flatMap(lastWord));
  const single = isGroup(parts.at(-1)) ? [] : lastWord({ ...unit, parts: parts.slice(1) });
  return [...listed, ...single];
}

/** Whether old code already refers to this name, other than as a member, a key or a part of a longer name. */
export function isInUse(name: string, tokens: readonly Token[]): boolean {
  return tokens.some(
    ({ text }, index) =>
      text === name &&
      !/^(\.|\?\.|->|::|\\|namespace|from)$/.test(tokens[index - 1]?.text ?? '') &&
      !/^(:|\\)$/.test(tokens[index + 1]?.text ?? ''),
  );
}

export function mentions(unit: Unit, names: readonly string[]): boolean {
  return tokensIn(unit.parts).some(({ text }) => names.includes(text));
}
