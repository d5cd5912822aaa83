import type { Language } from './language';
import { treeSitter } from './tree-sitter';

export const ruby: Language = {
  extensions: 'rb',
  shebang: /\bruby/,
  read: treeSitter({
    file: 'tree-sitter-ruby.wasm',
    types: {
      class: 'class module',
      function: 'method singleton_method lambda block do_block',
      block: 'body_statement block_body then else do begin ensure case',
      case: 'when',
      list: 'array hash string_array symbol_array',
      arguments: 'argument_list',
      call: 'call',
      assignment: 'assignment',
      string: 'string regex subshell bare_string bare_symbol simple_symbol delimited_symbol',
      text: 'heredoc_body uninterpreted',
      comment: 'comment',
    },
    roleOf: ({ type, text }) => (type === 'call' && /^require(_relative)?\b/.test(text) ? 'import' : undefined),
  }),
  judge: { command: () => ['ruby', '-c'] },
  commentOut: (code) => `__END__\n${code}`,
};
