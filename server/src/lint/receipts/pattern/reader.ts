import { Void } from '../void';
import { broken, except, isPosix, literal, namedClass, shorthand, type Dialect } from './classes';

const CONTROLS: Record<string, string> = { t: '\t', r: '\r', f: '\f', v: '\v', a: '\x07' };

/** Reads the parts of a pattern that stand for one character: escapes and brackets. */
export class Reader {
  at = 0;
  /** The letters that were written out, which decide smart case. */
  letters = '';

  constructor(
    readonly text: string,
    readonly dialect: Dialect,
    readonly wide: boolean,
  ) {}

  get rest(): string {
    return this.text.slice(this.at);
  }

  /** `shape` is anchored at its start. */
  take(shape: RegExp): RegExpExecArray | null {
    const match = shape.exec(this.rest);
    this.at += match?.[0].length ?? 0;
    return match;
  }

  /** One character, which may be escaped. Classes such as `\w` have been taken before. */
  character(escapes: boolean): string {
    const [, backslash, char] = this.take(escapes ? /^(\\?)(.?)/su : /^()(.?)/su) ?? [];
    if (!char) throw broken('it ends with a backslash');
    if (!backslash || isPosix(this.dialect) || !/[A-Za-z\d]/.test(char)) {
      this.letters += char;
      return char;
    }
    if (char === 'n') throw new Void('Its pattern holds \\n, but it searches one line at a time. Search for one line.');
    const hex = char === 'x' ? this.take(/^(?:\{([\da-f]{1,5})\}|([\da-f]{2}))/i) : null;
    const control = hex ? String.fromCodePoint(parseInt(hex[1] ?? hex[2] ?? '', 16)) : CONTROLS[char];
    if (control === undefined) throw broken(`\\${char} is not supported`);
    return control;
  }

  /** The members of an escaped class, and whether it is negated. */
  escapedClass(): [members: string, negated: boolean] | undefined {
    const shape = isPosix(this.dialect) ? /^\\([ws])/i : this.dialect === 'perl' ? /^\\([wsdh])/i : /^\\([wsd])/i;
    const letter = this.take(shape)?.[1];
    if (letter) return [shorthand(letter.toLowerCase(), this.dialect, this.wide), letter < 'a'];
    const [, p, long, short] = (isPosix(this.dialect) ? null : this.take(/^\\(p)(?:\{(\w+)\}|(\w))/i)) ?? [];
    const name = long ?? short;
    return name ? [`\\p{${name.length > 2 ? 'Script=' : ''}${name}}`, p === 'P'] : undefined;
  }

  /** What follows an opening bracket. */
  bracket(): string {
    const posix = isPosix(this.dialect);
    if (posix && /^:[a-z]+:\]/.test(this.rest)) throw broken('a class is written [[:space:]], with two brackets');
    const negated = this.take(/^\^/);
    const opposites: string[] = [];
    let members = '';
    do {
      if (this.rest === '') throw broken('a [ is never closed');
      const name = this.take(/^\[:(\w*):\]/)?.[1];
      const escaped = posix ? undefined : name === undefined && this.escapedClass();
      if (name !== undefined) members += namedClass(name, this.dialect, this.wide);
      else if (!escaped) members += this.range();
      else if (escaped[1]) opposites.push(except(escaped[0]));
      else members += escaped[0];
    } while (!this.take(/^\]/));
    if (opposites.length === 0) return negated ? except(members) : `[${members}]`;
    const either = `(?:[${members}]|${opposites.join('|')})`;
    return negated ? `(?:(?!${either})${except('')})` : either;
  }

  private range(): string {
    const special = this.dialect === 'rust' ? /^(?:\[|&&|--|~~)/ : /^\[[.=]/;
    if (special.test(this.rest)) throw broken(`${special.exec(this.rest)?.[0]} inside brackets is not supported`);
    const from = this.character(!isPosix(this.dialect));
    if (!this.take(/^-(?=[^\]])/)) return literal(from);
    const to = this.character(!isPosix(this.dialect));
    if ((to.codePointAt(0) ?? 0) < (from.codePointAt(0) ?? 0)) throw broken(`the range ${from}-${to} runs backwards`);
    return `${literal(from)}-${literal(to)}`;
  }
}
