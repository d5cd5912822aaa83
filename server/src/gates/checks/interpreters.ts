import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findBash, findProgram, PYTHON } from '../../system/programs';
import { extensionOf } from '../additive/languages';
import { NODE_PRELOAD, PHP_FLAGS, TOOLS_FOLDER } from '../../languages/strictness';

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
const PYTHON_SYNTAX = `import sys, warnings
warnings.filterwarnings('error', 'assertion is always true')
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')`;

// `inherit_errexit` makes a failure inside `$(…)` count too. The bash of macOS lacks it.
const BASH_STRICT = 'shopt -s inherit_errexit 2>/dev/null; set -eo pipefail';
const SH_STRICT = 'if (set -o pipefail) 2>/dev/null; then set -o pipefail; fi; set -e';
const OWN_NODE = 'node() { ELECTRON_RUN_AS_NODE=1 "$LINECLEAR_NODE" "$@"; }';

export interface Interpreter {
  /** Runs the check, with failing commands and assertions fatal. */
  run: string[];
  /** Only parses it. */
  parse: string[];
  env: Record<string, string>;
}

/** How to start a check in the checkout at `folder`; or the name of the program that is missing. */
export function interpreterFor(path: string, folder: string, programs?: string): Interpreter | string {
  const PATH = [virtualenvOf(folder), join(folder, 'node_modules', '.bin'), programs ?? [], process.env.PATH]
    .flat()
    .join(delimiter);
  const find = (...names: string[]): string | undefined => names.map((name) => findProgram(name, PATH)).find(Boolean);
  const node = find('node');
  const tools = join(folder, TOOLS_FOLDER);
  const env = { PATH: existsSync(tools) ? tools + delimiter + PATH : PATH };
  const preload = existsSync(join(folder, NODE_PRELOAD)) ? [`--require=${join(folder, NODE_PRELOAD)}`] : [];
  switch (extensionOf(path)) {
    case 'sh': {
      const bash = findBash();
      const script = [bash ? BASH_STRICT : SH_STRICT, ...(node ? [] : [OWN_NODE]), '. "$0"'].join('; ');
      const shell = bash ?? find('sh');
      const own = node ? env : { ...env, LINECLEAR_NODE: process.execPath };
      return shell ? { run: [shell, '-c', script, path], parse: [shell, '-n', path], env: own } : 'bash';
    }
    case 'php': {
      const php = find('php');
      return php ? { run: [php, ...PHP_FLAGS, path], parse: [php, '-l', path], env } : 'php';
    }
    case 'py': {
      const python = find(PYTHON.program, 'python');
      if (!python) return PYTHON.program;
      return {
        run: [python, '-B', '--check-hash-based-pycs', 'always', '-c', PYTHON_RUNNER, path],
        parse: [python, '-c', PYTHON_SYNTAX, path],
        // With this set, Python drops every `assert`.
        env: { ...env, PYTHONOPTIMIZE: '' },
      };
    }
    default: {
      const program = node ?? process.execPath;
      const own = node ? env : { ...env, ELECTRON_RUN_AS_NODE: '1' };
      return { run: [program, ...preload, path], parse: [program, '--check', path], env: own };
    }
  }
}

/** The programs of a virtualenv that `setup` made, under any name. */
function virtualenvOf(folder: string): string[] {
  const name = readdirSync(folder).find((entry) => existsSync(join(folder, entry, 'pyvenv.cfg')));
  return name ? [join(folder, name, PYTHON.bin)] : [];
}
