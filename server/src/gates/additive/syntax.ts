import type { Token } from './tokens';

/** What a pair of brackets, an indented block or an element holds. */
export interface Group {
  /** `arguments` is whatever else stands in round brackets. */
  kind: 'block' | 'list' | 'arguments';
  /** The opening bracket, or nothing when there is none. */
  text: string;
  units: Unit[];
  line: number;
  lastLine: number;
}

export type Part = Token | Group;

/** One statement or list entry, without the comma or semicolon after it. */
export interface Unit {
  parts: Part[];
  /** Equal for two units that differ only in layout and comments. */
  key: string;
  line: number;
  lastLine: number;
}

export function isGroup(part: Part | undefined): part is Group {
  return part !== undefined && 'units' in part;
}

export function isCase(unit: Unit | undefined): boolean {
  return /^(case|default) /.test(unit?.key ?? '') && unit?.parts.at(-1)?.kind === 'block';
}

export function unitOf(parts: Part[]): Unit {
  const key = parts
    .map((part) =>
      isGroup(part) ? `${part.text}\u0001${part.units.map((unit) => unit.key).join('\u0002')}\u0003` : part.text,
    )
    .join(' ');
  return { parts, key, line: parts[0]?.line ?? 1, lastLine: parts.at(-1)?.lastLine ?? 1 };
}

/** A group that no brackets mark. */
export function groupOf(kind: Group['kind'], units: Unit[], line = 1): Group {
  return { kind, text: '', units, line: units[0]?.line ?? line, lastLine: units.at(-1)?.lastLine ?? line };
}

export function tokensIn(parts: readonly Part[]): Token[] {
  return parts.flatMap((part) => (isGroup(part) ? part.units.flatMap((unit) => tokensIn(unit.parts)) : [part]));
}

/** A unit's own words and marks, with each group as its opening bracket. */
export function outline({ parts }: Unit): string {
  return parts.map(({ text, kind }) => (kind === 'string' ? '""' : text)).join(' ');
}

export function splitAt(parts: readonly Part[], separator: string): Unit[] {
  const runs: Part[][] = [[]];
  for (const part of parts) {
    if (part.text === separator) runs.push([]);
    else runs.at(-1)?.push(part);
  }
  if (runs.at(-1)?.length === 0) runs.pop();
  return runs.map(unitOf);
}

export const MAX_DEPTH = 100;

/** The file cannot be read as statements and entries. */
export class Unreadable extends Error {
  constructor(
    message: string,
    readonly line: number,
  ) {
    super(message);
  }
}
