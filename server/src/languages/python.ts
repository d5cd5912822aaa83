import type { Language } from './language';
import { treeSitter } from './tree-sitter';

export const python: Language = {
  extensions: 'py pyi',
  shebang: /\bpython/,
  read: treeSitter({
    file: 'tree-sitter-python.wasm',
    types: {
      class: 'class_definition',
      function: 'function_definition lambda',
      block: 'block',
      case: 'case_clause',
      list: 'list tuple set dictionary expression_list',
      arguments: 'argument_list',
      call: 'call',
      assignment: 'assignment',
      import: 'import_statement import_from_statement future_import_statement',
      string: 'string',
      comment: 'comment',
      dropped: 'line_continuation',
    },
    roleOf(node) {
      const { type, children, parent } = node;
      // `import a.b` brings in no name `b`.
      if (type === 'dotted_name' && children.length > 1) node.field = 'module_name';
      const isDocstring = type === 'expression_statement' && children.length === 1 && children[0]?.role === 'string';
      return isDocstring && parent?.children.length === 0 ? 'comment' : undefined;
    },
  }),
  testFile: /(^|\/)(conftest|tests)\.py$/,
  commentOut: (code) => `r'''\n${code.replaceAll(/'{3,}/g, (quotes) => `''' r"${quotes}" r'''`)}\n'''\n`,
};
