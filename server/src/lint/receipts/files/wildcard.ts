import { literal } from '../pattern/classes';
import { Reader } from '../pattern/reader';

interface Options {
  /** `*` stops at a slash, and `**` between slashes is any depth. */
  byFolder?: boolean;
  anyCase?: boolean;
}

const PART = /(?<=^|\/)\*\*(?:\/|$)|\*+|\?|\[[!^]?\]?(?:\[:\w+:\]|[^\]])*\]|\\?./gsu;

/** A wildcard as C's fnmatch reads it. Glob libraries give brackets, bars and dots meanings that these tools do not. */
export function wildcard(glob: string, { byFolder, anyCase }: Options = {}): RegExp {
  const one = byFolder ? '[^/]' : '[^]';
  const source = glob.replace(PART, (part, at: number) => {
    if (part.startsWith('*')) {
      const isDeep = byFolder && /^(?:^|\/)\*\*(?:\/|$)/.test(glob.slice(Math.max(0, at - 1)));
      if (part.endsWith('/')) return byFolder ? '(?:[^]*/)?' : '[^]*/';
      return isDeep ? '[^]*' : `${one}*`;
    }
    if (part === '?') return one;
    if (part.length > 2 && part.startsWith('['))
      return new Reader(part.slice(1).replace(/^!/, '^'), 'basic', true).bracket();
    return [...part.replace(/^\\(?=.)/s, '')].map(literal).join('');
  });
  return new RegExp(`^${source}$`, anyCase ? 'iu' : 'u');
}
