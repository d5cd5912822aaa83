import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { javascriptError } from './javascript-errors';
import { slashStarComment, type Language, type SourceFile } from './language';
import type { Mutation } from './mutation';
import { javascriptProbing } from './probes/javascript';
import { NODE_PRELOAD } from './strictness';
import { fieldOf, groupChildren, tokensIn } from './syntax';
import { treeSitter, type Grammar } from './tree-sitter';

/** `require('a')`, `require('a').b` or `await import('a')`. */
const LOADS_MODULE = /^(await\s+)?(require|import)\s*\([^()]*\)(\.\w+)?$/;
/** `require(…)`, `module.exports` or `__dirname`, in code with a space between its tokens. */
const COMMON_JS = /(?<!\. |\S)(require [(.]|module \. exports|exports \.|__dirname|__filename)/;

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

// `Boolean(0)` keeps a type checker from calling code unreachable, and what stays in place keeps its names in use.
const mutation: Mutation = {
  statements: 'expression_statement return_statement throw_statement break_statement continue_statement',
  branches: 'if_statement ternary_expression',
  inert: `type_annotation type_arguments type_parameters interface_declaration ambient_declaration function_signature
    method_signature abstract_method_signature literal_type export_clause`,
  booleans: ['true', 'false'],
  force: (condition, value) => `(${value ? 'Boolean(1) ||' : 'Boolean(0) &&'} (${condition}))`,
  drop: (statement) => `{ if (Boolean(0)) { ${statement}\n} }`,
  compileError: /error TS\d+|^\s*SyntaxError: (?!.*JSON)|Transform failed|Failed to parse source/m,
};

const dialect = (extensions: string, file: string): Language => ({
  extensions,
  read: treeSitter({ ...grammar, file }),
  testFile: /(^|\/)(cypress|__\w+__)\//,
  commentOut: slashStarComment,
  judge: { errorIn: javascriptError },
  probing: javascriptProbing(extensions.startsWith('ts')),
  mutation,
});

export const javascript: Language = {
  ...dialect('js mjs cjs jsx', 'tree-sitter-javascript.wasm'),
  shebang: /\bnode/,
  checks: {
    extensions: ['js', 'mjs'],
    interpreter(path, find, folder) {
      const node = find('node');
      const program = node ?? process.execPath;
      const preload = [join(folder, NODE_PRELOAD)].filter(existsSync).map((file) => `--require=${file}`);
      const env = node ? undefined : { ELECTRON_RUN_AS_NODE: '1' };
      return { run: [program, ...preload, path], parse: [program, '--check', path], env };
    },
    async stage(files, folder, read) {
      const manifest = `${folder}package.json`;
      const types = new Set(await Promise.all(files.filter(({ path }) => /\.js$/i.test(path)).map(moduleTypeOf)));
      if (types.size === 0 || files.some(({ path }) => path === manifest)) return [];
      const project = await read('package.json');
      const projectType = project && (/"type"\s*:\s*"module"/.test(project) ? 'module' : 'commonjs');
      // With no type, Node decides file by file. The project's own manifest stays in force where it can, for its `imports`.
      const type = types.size === 1 ? [...types][0] : undefined;
      return type && type === projectType ? [] : [{ path: manifest, text: JSON.stringify({ type }) }];
    },
  },
};
export const typescript = dialect('ts mts cts', 'tree-sitter-typescript.wasm');
export const tsx = dialect('tsx', 'tree-sitter-tsx.wasm');

async function moduleTypeOf({ text }: SourceFile): Promise<'module' | 'commonjs'> {
  const { root } = await javascript.read(text);
  const code = tokensIn(root)
    .map((token) => (token.role === 'string' ? '""' : token.text))
    .join(' ');
  const isModule =
    root.children.some(({ type }) => /^(import|export)_statement$/.test(type)) || code.includes('import . meta');
  return !isModule && COMMON_JS.test(code) ? 'commonjs' : 'module';
}
