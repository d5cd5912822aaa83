import type { Syntax } from './syntax';

/** All that Lineclear knows of one language or data format. */
export interface Language {
  /** Separated by spaces, with no leading dot. */
  extensions: string;
  /** Matches the `#!` line of a script with no extension. */
  shebang?: RegExp;
  /** Throws `Unreadable`. */
  read(source: string): Syntax | Promise<Syntax>;
  /** `data` has keys but no statements, and `text` has neither. */
  holds?: 'data' | 'text';
  /** Paths that are tests in this language, beside those that are in any. */
  testFile?: RegExp;
  /**
   * The code in a form that does nothing, to follow the text `kept`. Its lines stay as they are wherever the language
   * allows, so that a search for `^class Feature` still finds it.
   */
  commentOut?(code: string, kept: string): string;
}

/** Where the code holds the closing mark, the comment opens again right after it. */
export const blockComment = (open: string, close: string) => (code: string) =>
  `${open}\n${code.replaceAll(close, () => close + open)}\n${close}\n`;

export const slashStarComment = blockComment('/*', '*/');

export const hashComments = (code: string): string => `${code.replace(/^/gm, '# ')}\n`;
