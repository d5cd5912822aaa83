import type { Mutation } from './mutation';
import type { Probing } from './probes/probe';
import type { Syntax } from './syntax';

/** All that Lineclear knows of one language or data format. */
export interface Language {
  /** Separated by spaces, with no leading dot. */
  extensions: string;
  /** Matches the `#!` line of a script with no extension. */
  shebang?: RegExp;
  /** Throws `Unreadable`. */
  read: (source: string) => Syntax | Promise<Syntax>;
  /** `data` has keys but no statements, and `text` has neither. */
  holds?: 'data' | 'text';
  /** Paths that are tests in this language, beside those that are in any. */
  testFile?: RegExp;
  /**
   * The code in a form that does nothing, to follow the text `kept`. Its lines stay as they are wherever the language
   * allows, so that a search for `^class Feature` still finds it.
   */
  commentOut?(code: string, kept: string): string;
  /** The language's own word on a file's syntax: from a full parser, or from a command that is given the file last. */
  judge?:
    | { errorIn(source: string, path: string): Promise<Rejection | undefined> }
    | { command(path: string, source: string): string[] };
  /** Present if it can be measured which of its lines run. */
  probing?: Probing;
  /** Present if small faults can be put into it. */
  mutation?: Mutation;
  /** Present if a check may be written in it. */
  checks?: {
    extensions: string[];
    /** How to start a check in the checkout at `folder`; or the name of the program that `find` did not find. */
    interpreter(path: string, find: (program: string) => string | undefined, folder: string): Interpreter | string;
    /** Files to lay over the checkout, so that the checks in `folder` run as their writer meant. */
    stage?(
      files: SourceFile[],
      folder: string,
      read: (path: string) => Promise<string | undefined>,
    ): Promise<SourceFile[]>;
  };
}

export interface Rejection {
  message: string;
  line?: number;
}

export interface SourceFile {
  path: string;
  text: string;
}

export interface Interpreter {
  /** Runs the check, with failing commands and assertions fatal. */
  run: string[];
  /** Only parses it. */
  parse: string[];
  env?: Record<string, string>;
}

/** Where the code holds the closing mark, the comment opens again right after it. */
export const blockComment = (open: string, close: string) => (code: string) =>
  `${open}\n${code.replaceAll(close, () => close + open)}\n${close}\n`;

export const slashStarComment = blockComment('/*', '*/');

export const hashComments = (code: string): string => `${code.replace(/^/gm, '# ')}\n`;
