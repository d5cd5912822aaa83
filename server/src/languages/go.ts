import { slashStarComment, type Language } from './language';
import { goProbing } from './probes/go';
import { treeSitter } from './tree-sitter';

export const go: Language = {
  extensions: 'go',
  read: treeSitter({
    file: 'tree-sitter-go.wasm',
    types: {
      type: 'type_spec type_alias',
      function: 'function_declaration method_declaration method_elem func_literal',
      constant: 'const_spec',
      variable: 'var_spec field_declaration',
      block: `block field_declaration_list interface_type const_declaration var_spec_list expression_switch_statement
        type_switch_statement select_statement`,
      case: 'expression_case type_case communication_case default_case',
      list: 'literal_value import_spec_list',
      arguments: 'argument_list',
      call: 'call_expression',
      import: 'import_declaration',
      string: 'interpreted_string_literal raw_string_literal rune_literal',
      comment: 'comment',
      inline: 'statement_list',
    },
  }),
  commentOut: slashStarComment,
  judge: { command: () => ['gofmt', '-e', '-l'] },
  probing: goProbing,
};
