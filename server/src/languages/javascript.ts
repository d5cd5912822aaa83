import { slashStarComment, type Language } from './language';
import { fieldOf, groupChildren } from './syntax';
import { treeSitter, type Grammar } from './tree-sitter';

/** `require('a')`, `require('a').b` or `await import('a')`. */
const LOADS_MODULE = /^(await\s+)?(require|import)\s*\([^()]*\)(\.\w+)?$/;

const grammar: Omit<Grammar, 'file'> = {
  types: {
    class: 'class class_declaration abstract_class_declaration interface_declaration enum_declaration',
    type: 'type_alias_declaration internal_module',
    function: `function_declaration function_expression generator_function generator_function_declaration
      arrow_function method_definition method_signature abstract_method_signature function_signature`,
    variable: 'variable_declarator field_definition public_field_definition property_signature enum_assignment pair',
    block: 'statement_block class_body switch_body interface_body sequence_expression',
    case: 'switch_case switch_default',
    list: `array object object_pattern named_imports export_clause enum_body object_type tuple_type union_type
      jsx_element`,
    arguments: 'arguments',
    call: 'call_expression new_expression jsx_opening_element jsx_self_closing_element',
    assignment: 'assignment_expression',
    import: 'import_statement',
    string: 'string template_string regex',
    comment: 'comment html_comment hash_bang_line',
    lines: 'jsx_text',
    prefix: 'decorator',
  },
  roleOf(node) {
    const { type, text, children } = node;
    // `const a = 1, b = 2` is two statements.
    if (/^(lexical|variable)_declaration$/.test(type) && children.some((child) => child.type === ',')) return 'block';
    if (type === 'jsx_expression' && children.length === 2 && text.includes('/*')) return 'comment';
    // `type Kind = 'a'` is a union of one, which may gain a member.
    const aliased = type === 'type_alias_declaration' && fieldOf(node, 'value');
    if (aliased && aliased.type !== 'union_type') groupChildren(node, [aliased], 'union_type', 'list');
    const value = type === 'variable_declarator' ? fieldOf(node, 'value') : type === 'call_expression' && node;
    return value && LOADS_MODULE.test(value.text) ? 'import' : undefined;
  },
};

const dialect = (extensions: string, file: string): Language => ({
  extensions,
  read: treeSitter({ ...grammar, file }),
  testFile: /(^|\/)(cypress|__\w+__)\//,
  commentOut: slashStarComment,
});

export const javascript: Language = { ...dialect('js mjs cjs jsx', 'tree-sitter-javascript.wasm'), shebang: /\bnode/ };
export const typescript = dialect('ts mts cts', 'tree-sitter-typescript.wasm');
export const tsx = dialect('tsx', 'tree-sitter-tsx.wasm');
