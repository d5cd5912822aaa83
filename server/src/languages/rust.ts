import { slashStarComment, type Language } from './language';
import { treeSitter } from './tree-sitter';

export const rust: Language = {
  extensions: 'rs',
  read: treeSitter({
    file: 'tree-sitter-rust.wasm',
    types: {
      class: 'struct_item enum_item trait_item impl_item',
      type: 'type_item mod_item',
      function: 'function_item function_signature_item closure_expression macro_definition',
      constant: 'const_item static_item enum_variant',
      variable: 'field_declaration',
      block: 'block declaration_list',
      list: 'array_expression field_initializer_list field_declaration_list enum_variant_list match_block use_list',
      arguments: 'arguments',
      call: 'call_expression macro_invocation',
      import: 'use_declaration',
      string: 'string_literal raw_string_literal char_literal',
      comment: 'line_comment block_comment',
    },
    roleOf: ({ type, text }) => (type === 'mod_item' && text.endsWith(';') ? 'import' : undefined),
  }),
  commentOut: slashStarComment,
};
