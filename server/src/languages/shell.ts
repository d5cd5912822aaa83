import { findBash } from '../system/programs';
import type { Language, SourceFile } from './language';
import { isBlock, nodesIn } from './syntax';
import { treeSitter } from './tree-sitter';

// `inherit_errexit` makes a failure inside `$(…)` count too. The bash of macOS lacks it.
const BASH_STRICT = 'shopt -s inherit_errexit 2>/dev/null; set -eo pipefail';
const SH_STRICT = 'if (set -o pipefail) 2>/dev/null; then set -o pipefail; fi; set -e';
const OWN_NODE = 'node() { ELECTRON_RUN_AS_NODE=1 "$LINECLEAR_NODE" "$@"; }';
/** `set -e` ignores a command that starts with `!`, and all but the last in `[ a ] && [ b ]`. */
const IGNORED_ASSERTION = /^(! |(\[\[?|test|grep) [^;]*&& +(! )?(\[\[?|test|grep) [^;&]*$)/;

export const shell: Language = {
  extensions: 'sh bash zsh',
  shebang: /\b(ba|z)?sh\b/,
  read: treeSitter({
    file: 'tree-sitter-bash.wasm',
    types: {
      function: 'function_definition',
      assignment: 'variable_assignment',
      block: 'compound_statement subshell do_group if_statement elif_clause else_clause case_statement',
      case: 'case_item',
      list: 'array',
      call: 'command',
      string: 'string raw_string ansi_c_string heredoc_body',
      comment: 'comment',
    },
    roleOf: ({ type, text }) => (type === 'command' && /^(source|\.)\s/.test(text) ? 'import' : undefined),
  }),
  commentOut: (code) => `: <<'LINECLEAR_HOLLOW'\n${code}\nLINECLEAR_HOLLOW\n`,
  judge: {
    command: (path, source) =>
      /\.zsh$/i.test(path) || /^#!.*zsh/.test(source) ? ['zsh', '-n'] : ['bash', '-O', 'extglob', '-n'],
  },
  checks: {
    extensions: ['sh'],
    interpreter(path, find) {
      const [bash, node] = [findBash(), find('node')];
      const script = [bash ? BASH_STRICT : SH_STRICT, ...(node ? [] : [OWN_NODE]), '. "$0"'].join('; ');
      const program = bash ?? find('sh');
      const env = node ? undefined : { LINECLEAR_NODE: process.execPath };
      return program ? { run: [program, '-c', script, path], parse: [program, '-n', path], env } : 'bash';
    },
    stage: (files) => Promise.all(files.filter(({ path }) => /\.sh$/i.test(path)).map(withFatalAssertions)),
  },
};

async function withFatalAssertions({ path, text }: SourceFile): Promise<SourceFile> {
  const script = text.replaceAll('\r\n', '\n');
  const ends = nodesIn((await shell.read(script)).root)
    .filter(({ parent, text: command }) => parent && isBlock(parent) && IGNORED_ASSERTION.test(command))
    // Nothing may follow the last line of a here-document.
    .filter((statement) => !nodesIn(statement).some(({ type }) => type === 'heredoc_start'))
    .map(({ end }) => end)
    .sort((a, b) => a - b);
  return { path, text: [0, ...ends].map((start, index) => script.slice(start, ends[index])).join(' || false') };
}
