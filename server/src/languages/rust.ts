import { slashStarComment, type Language } from './language';
import { groupChildren, type Role, type SyntaxNode } from './syntax';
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
      prefix: 'attribute_item',
      comment: 'line_comment block_comment',
    },
    roleOf,
  }),
  commentOut: slashStarComment,
};

function roleOf(node: SyntaxNode): Role | undefined {
  if (node.type === 'mod_item' && node.text.endsWith(';')) return 'import';
  if (node.type !== 'token_tree') return undefined;
  // The grammar leaves what a macro is given, as in `vec![a::f, b::f]`, as loose tokens.
  const entries: SyntaxNode[][] = [[]];
  for (const child of node.children.slice(1, -1))
    if (child.type === ',') entries.push([]);
    else entries.at(-1)?.push(child);
  for (const entry of entries) groupChildren(node, entry, 'entry');
  return node.text.startsWith('(') ? 'arguments' : 'list';
}
