import { slashStarComment, type Language } from './language';
import { treeSitter } from './tree-sitter';

export const java: Language = {
  extensions: 'java',
  read: treeSitter({
    file: 'tree-sitter-java.wasm',
    types: {
      class: 'class_declaration interface_declaration enum_declaration record_declaration',
      function: 'method_declaration constructor_declaration lambda_expression',
      constant: 'enum_constant',
      variable: 'variable_declarator',
      block: 'block class_body interface_body constructor_body enum_body_declarations switch_block',
      case: 'switch_block_statement_group switch_rule',
      list: 'array_initializer element_value_array_initializer enum_body',
      arguments: 'argument_list',
      call: 'method_invocation object_creation_expression',
      import: 'import_declaration',
      string: 'string_literal character_literal',
      comment: 'line_comment block_comment',
    },
  }),
  commentOut: slashStarComment,
};
