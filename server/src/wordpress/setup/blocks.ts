import { UserError } from '../../system/errors';
import type { FileEdit } from './plan';

const MARKS = {
  markdown: (words: string) => `<!-- ${words} -->`,
  toml: (words: string) => `# ${words}`,
  php: (words: string) => `// ${words}`,
};

interface Block {
  file: string;
  name: string;
  syntax?: keyof typeof MARKS;
  /** Where a new block goes. At the end by default. */
  at?: (text: string) => number;
}

/** Where a mark stands on a line of its own. Marks contain no regular-expression characters, so need no escaping. */
const placesOf = (mark: string, text: string): number[] =>
  [...text.matchAll(new RegExp(`^\uFEFF?[ \\t]*${mark}`, 'gm'))].map(
    ({ 0: found, index }) => index + found.length - mark.length,
  );

/** Sets our block in a file, or with no body takes it out. The user's text stays, byte for byte. */
export function managedBlock({ file, name, syntax = 'markdown', at }: Block, body: string | undefined): FileEdit {
  const [begin = '', end = ''] = ['BEGIN', 'END'].map((word) => MARKS[syntax](`${word} lineclear ${name}`));
  return (old) => {
    const text = old ?? '';
    const eol = /^[^\n]*\r\n/.test(text) ? '\r\n' : '\n';
    const [[from = -1, ...moreBegins], [to = -1, ...moreEnds]] = [placesOf(begin, text), placesOf(end, text)];
    if (from < 0 !== to < 0 || to < from || moreBegins.length + moreEnds.length > 0) {
      throw new UserError(
        `${file} needs one \`${begin}\` and then one \`${end}\`, each at the start of a line. Mend those lines, or remove the whole block.`,
      );
    }
    // Memory may quote a mark, which must not end the block.
    const inert = body?.replace(/(BEGIN|END) lineclear/g, '$1  lineclear');
    const block = inert === undefined ? '' : `${begin}\n${inert}\n${end}\n`.replace(/\r?\n/g, eol);
    if (from >= 0) {
      const result = text.slice(0, from) + block + text.slice(to + end.length).replace(/^\r?\n/, '');
      return result.trim() ? result : undefined;
    }
    if (!block) return old;
    if (at) {
      // A byte order mark counts as one only at the very start.
      const place = Math.max(at(text), text.startsWith('\uFEFF') ? 1 : 0);
      return text.slice(0, place) + block + text.slice(place);
    }
    return text + (/(^|\n\r?\n)$/.test(text) ? '' : eol.repeat(text.endsWith('\n') ? 1 : 2)) + block;
  };
}
