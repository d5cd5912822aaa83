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
  mutation: {
    statements: `expression_statement assignment_statement inc_statement dec_statement send_statement defer_statement
      go_statement break_statement continue_statement`,
    branches: 'if_statement',
    inert: 'package_clause type_declaration parameter_list type_parameter_list array_type',
    booleans: ['true', 'false'],
    force: (condition, value) => `(${value ? 'true ||' : 'false &&'} (${condition}))`,
    drop: (statement) => `if false { ${statement} }`,
    compileError: /\[(build|setup) failed\]/,
  },
};
