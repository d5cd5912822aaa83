import { PYTHON } from '../system/programs';
import type { Language } from './language';
import { pythonProbing } from './probes/python';
import { treeSitter } from './tree-sitter';

/**
 * Python by itself only prints a failed assertion in a thread, a task or a destructor, and lets an asserted tuple pass.
 * The check can import from its own folder, from the project's, and from `src` where that holds the packages.
 */
const PYTHON_RUNNER = `
import logging, os, runpy, sys, threading, traceback, warnings
def stop(error):
    traceback.print_exception(type(error), error, error.__traceback__)
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(1)
def fatal_assertions(report):
    return lambda event: stop(event.exc_value) if isinstance(event.exc_value, AssertionError) else report(event)
threading.excepthook = fatal_assertions(threading.excepthook)
sys.unraisablehook = fatal_assertions(sys.unraisablehook)
def unawaited(record):
    if record.exc_info and isinstance(record.exc_info[1], AssertionError):
        stop(record.exc_info[1])
    return True
logging.getLogger('asyncio').addFilter(unawaited)
warnings.filterwarnings('error', 'assertion is always true')
sys.argv = sys.argv[1:]
roots = ['.', 'src'] if os.path.isdir('src') and not os.path.exists('src/__init__.py') else ['.']
sys.path[:1] = map(os.path.abspath, [os.path.dirname(sys.argv[0])] + roots)
runpy.run_path(os.path.abspath(sys.argv[0]), run_name='__main__')
`;
const PYTHON_COMPILE = `import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')`;
const PYTHON_SYNTAX = `import warnings
warnings.filterwarnings('error', 'assertion is always true')
${PYTHON_COMPILE}`;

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
  judge: { command: () => [PYTHON.program, '-I', '-c', PYTHON_COMPILE] },
  probing: pythonProbing,
  mutation: {
    statements:
      'expression_statement return_statement raise_statement break_statement continue_statement delete_statement',
    branches: 'if_statement elif_clause conditional_expression if_clause',
    inert: 'type type_alias_statement assert_statement ellipsis pass_statement',
    booleans: ['True', 'False'],
    force: (_condition, value) => (value ? 'True' : 'False'),
    drop: () => 'pass',
    compileError: /^(E\s+)?(Syntax|Indentation)Error: /m,
  },
  checks: {
    extensions: ['py'],
    interpreter(path, find) {
      const program = find(PYTHON.program) ?? find('python');
      if (!program) return PYTHON.program;
      return {
        run: [program, '-B', '--check-hash-based-pycs', 'always', '-c', PYTHON_RUNNER, path],
        parse: [program, '-c', PYTHON_SYNTAX, path],
        // With this set, Python drops every `assert`.
        env: { PYTHONOPTIMIZE: '' },
      };
    },
  },
};
