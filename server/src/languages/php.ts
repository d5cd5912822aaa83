import { blockComment, type Language } from './language';
import { phpProbing } from './probes/php';
import { PHP_FLAGS } from './strictness';
import { treeSitter } from './tree-sitter';

export const php: Language = {
  extensions: 'php phtml inc module',
  shebang: /\bphp/,
  read: treeSitter({
    file: 'tree-sitter-php.wasm',
    types: {
      class: 'class_declaration interface_declaration trait_declaration enum_declaration',
      function: 'function_definition method_declaration anonymous_function arrow_function',
      constant: 'const_element enum_case',
      variable: 'property_element property_promotion_parameter',
      block: 'compound_statement colon_block declaration_list enum_declaration_list switch_block',
      case: 'case_statement default_statement',
      list: 'array_creation_expression match_block namespace_use_group',
      arguments: 'arguments',
      call: `function_call_expression member_call_expression nullsafe_member_call_expression scoped_call_expression
        object_creation_expression`,
      assignment: 'assignment_expression',
      import: `namespace_use_declaration use_declaration require_expression require_once_expression include_expression
        include_once_expression`,
      string: 'string encapsed_string heredoc nowdoc shell_command_expression',
      comment: 'comment',
      // These four reshape the tree: see `Reshaping` in tree-sitter.ts.
      token: 'variable_name',
      lines: 'text',
      inline: 'text_interpolation',
      dropped: 'php_tag php_end_tag',
    },
    roleOf({ type, text, children }) {
      if (type !== 'function_call_expression' || !/^\\?define\s*\(\s*['"]/.test(text)) return undefined;
      const name = children[1]?.children[1];
      if (name) name.field = 'name';
      return 'constant';
    },
  }),
  // No PHP comment can hold both `?>` and `*/`, so the code is put after `__halt_compiler()`, where PHP stops reading.
  commentOut: (code, kept) =>
    `${kept.lastIndexOf('<?') > kept.lastIndexOf('?>') ? '' : '<?php '}__halt_compiler();\n${code}`,
  judge: { command: () => ['php', '-d', 'display_errors=stderr', '-l'] },
  probing: phpProbing,
  mutation: {
    statements:
      'expression_statement echo_statement return_statement break_statement continue_statement unset_statement',
    branches: 'if_statement else_if_clause conditional_expression',
    inert: 'namespace_name declare_statement interface_declaration attribute_list named_type primitive_type',
    booleans: ['true', 'false'],
    force: (_condition, value) => String(value),
    drop: () => ';',
    compileError: /Parse error: /,
  },
  checks: {
    extensions: ['php'],
    interpreter(path, find) {
      const program = find('php');
      // A text in place of the commands names the program that is missing.
      return program ? { run: [program, ...PHP_FLAGS, path], parse: [program, '-l', path] } : 'php';
    },
  },
};

export const blade: Language = { extensions: 'blade.php', read: php.read, commentOut: blockComment('{{--', '--}}') };
