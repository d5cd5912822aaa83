import type { Language } from './language';
import { treeSitter } from './tree-sitter';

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
};
