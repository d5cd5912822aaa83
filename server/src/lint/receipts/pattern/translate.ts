import { broken, except, isPosix, literal, shorthand, type Dialect } from './classes';
import { Reader } from './reader';

/** One step of a pattern, in JavaScript's syntax. */
export interface Piece {
  source: string;
  /** Set when it is one literal character, once. */
  char?: string;
  anchor?: 'start' | 'end' | 'other';
  /** It may match no text at all. */
  optional?: boolean;
  /** For `x+`: the source of `x`. */
  once?: string;
}

export const sourceOf = (branch: readonly Piece[]): string => branch.map(({ source }) => source).join('');

/** Turns one pattern, in any dialect, into the branches of a JavaScript one. */
export class Translator extends Reader {
  private groups = 0;
  private readonly basic = this.dialect === 'basic';
  private readonly posix = isPosix(this.dialect);

  /** `name` keeps its groups apart from those of other patterns. */
  constructor(
    text: string,
    dialect: Dialect,
    wide: boolean,
    private readonly name: string,
  ) {
    super(text, dialect, wide);
  }

  branches(depth = 0): Piece[][] {
    let branch: Piece[] = [];
    const all = [branch];
    while (this.rest !== '') {
      if (this.dialect === 'fixed') branch.push(this.plain(false));
      else if (this.take(this.basic ? /^\\\|/ : /^\|/)) all.push((branch = []));
      else if ((depth > 0 || this.dialect !== 'extended') && this.take(this.basic ? /^\\\)/ : /^\)/)) {
        if (depth === 0) throw broken('a ) was never opened');
        return all;
      } else if (!this.repeat(branch)) branch.push(...this.atom(branch, depth));
    }
    if (depth > 0) throw broken('a ( is never closed');
    return all;
  }

  private plain(escapes: boolean): Piece {
    const char = this.character(escapes);
    return { source: literal(char), char };
  }

  /** Applies a quantifier to the last piece, if one comes next. */
  private repeat(branch: Piece[]): boolean {
    const last = branch.at(-1);
    // With nothing to repeat, a basic pattern reads the sign as text.
    if (this.basic && branch.every(({ anchor }) => anchor)) return false;
    const [, sign, least, comma, most] =
      this.take(this.basic ? /^(?:(\*|\\[+?])|\\\{(\d*)(,?)(\d*)\\\})/ : /^(?:([*+?])|\{(?=[\d,])(\d*)(,?)(\d*)\})/) ??
      [];
    if (sign === undefined && least === undefined) {
      if (this.rest.startsWith(this.basic ? '\\{' : '{') && (this.basic || this.dialect === 'rust'))
        throw broken('a { starts no count');
      return false;
    }
    if (least === '' && !(comma && this.posix)) throw broken('a count in { } lacks its first number');
    if ((most && Number(most) < Number(least)) || Math.max(Number(least), Number(most)) > 32767)
      throw broken('a count in { } is out of range');
    if (!last) {
      if (!this.posix) throw broken('it repeats nothing');
      return true;
    }
    const quantifier = sign?.at(-1) ?? `{${least || 0}${comma}${most}}`;
    const lazy = this.posix ? '' : (this.take(/^\?/)?.[0] ?? '');
    if (this.dialect === 'perl' && /^[+*?]/.test(this.rest)) throw broken('a repeat of a repeat is not supported');
    branch[branch.length - 1] = {
      source: `(?:${last.source})${quantifier}${lazy}`,
      optional: last.optional || /^(?:[*?]|\{0+\D)/.test(quantifier),
      once: quantifier === '+' ? last.source : undefined,
    };
    return true;
  }

  private atom(branch: readonly Piece[], depth: number): Piece[] {
    if (this.take(this.basic ? /^\\\(/ : /^\(/)) return [this.group(depth)];
    if (this.take(/^\[/)) return [{ source: this.bracket() }];
    if (this.take(/^\./)) return [{ source: except('') }];
    if (((!this.basic || branch.length === 0) && this.take(/^\^/)) || this.take(this.posix ? /^\\`/ : /^\\A/))
      return [{ source: '^', anchor: 'start' }];
    if (this.take(this.basic ? /^\$(?=$|\\[|)])/ : /^\$/) || this.take(this.posix ? /^\\'/ : /^\\[zZ]/))
      return [{ source: '$', anchor: 'end' }];

    const edge = this.take(this.dialect === 'perl' ? /^\\([bB])/ : /^\\([bB<>])/)?.[1];
    if (edge) return [{ source: this.edge(edge), anchor: 'other' }];
    const escaped = this.escapedClass();
    if (escaped) return [{ source: escaped[1] ? except(escaped[0]) : `[${escaped[0]}]` }];
    const group = this.take(/^\\([1-9])/)?.[1];
    if (group) {
      if (this.dialect === 'rust') throw broken('rg knows back-references only with -P');
      if (Number(group) > this.groups) throw broken(`there is no group ${group}`);
      return [{ source: `\\k<${this.name}_${group}>` }];
    }
    if (this.dialect !== 'perl') return [this.plain(true)];
    if (this.take(/^\\K/)) return [];
    const quoted = this.take(/^\\Q(.*?)(?:\\E|$)/s)?.[1];
    return quoted === undefined ? [this.plain(true)] : [...quoted].map((char) => ({ source: literal(char), char }));
  }

  private edge(sign: string): string {
    const word = `[${shorthand('w', this.dialect, this.wide)}]`;
    const [start, end] = [`(?<!${word})(?=${word})`, `(?<=${word})(?!${word})`];
    if (sign === '<' || sign === '>') return sign === '<' ? start : end;
    return word === '[\\w]' ? `\\${sign}` : `(?${sign === 'b' ? ':' : '!'}${start}|${end})`;
  }

  private group(depth: number): Piece {
    const kind = this.posix ? undefined : this.take(/^\?(?::|<?[=!])/)?.[0];
    if (kind && kind !== '?:' && this.dialect === 'rust') throw broken('rg knows look-around only with -P');
    if (!this.posix && !kind && !this.take(/^\?P?<\w+>/) && this.rest.startsWith('?'))
      throw broken(`the group (${this.rest.slice(0, 2)} is not supported`);
    const opening = kind ?? `?<${this.name}_${++this.groups}>`;
    return {
      source: `(${opening}${this.branches(depth + 1)
        .map(sourceOf)
        .join('|')})`,
    };
  }
}
