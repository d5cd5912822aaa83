import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findBash, findProgram, PYTHON } from '../../system/programs';
import { extensionOf } from '../additive/languages';

/** Where `staging.ts` puts PHP settings for the programs that a check starts. */
export const PHP_SETTINGS_FOLDER = '.lineclear/php';
export const PHP_SETTINGS = ['zend.assertions=1', 'assert.active=1', 'assert.exception=1', 'display_errors=stderr'];

const FATAL_CONSOLE_ASSERT = `data:text/javascript,${encodeURIComponent(`
import { writeSync } from 'node:fs';
import { format } from 'node:util';
console.assert = (holds, ...message) => {
  if (holds) return;
  writeSync(2, new Error('Assertion failed: ' + format(...message)).stack + '\\n');
  process.exit(1);
};`)}`;

/** Python by itself only prints a failed assertion in a thread, a task or a destructor, and lets an asserted tuple pass. */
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
sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))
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
  // These reach whatever the check starts, so `node -e` and `php -r` in a shell check are as strict.
  const env = {
    PATH,
    LINECLEAR_NODE: process.execPath,
    NODE_OPTIONS: `--unhandled-rejections=strict --import=${FATAL_CONSOLE_ASSERT}`,
    PHP_INI_SCAN_DIR: [process.env.PHP_INI_SCAN_DIR ?? '', join(folder, PHP_SETTINGS_FOLDER)].join(delimiter),
    PYTHONPATH: [folder, ...sourceRootOf(folder), process.env.PYTHONPATH ?? []].flat().join(delimiter),
    PYTHONDONTWRITEBYTECODE: '1',
    PYTHONOPTIMIZE: '',
  };
  switch (extensionOf(path)) {
    case 'sh': {
      const bash = findBash();
      const script = [bash ? BASH_STRICT : SH_STRICT, ...(node ? [] : [OWN_NODE]), '. "$0"'].join('; ');
      const shell = bash ?? find('sh');
      return shell ? { run: [shell, '-c', script, path], parse: [shell, '-n', path], env } : 'bash';
    }
    case 'php': {
      const php = find('php');
      const settings = PHP_SETTINGS.flatMap((setting) => ['-d', setting]);
      return php ? { run: [php, ...settings, path], parse: [php, '-l', path], env } : 'php';
    }
    case 'py': {
      const python = find(PYTHON.program, 'python');
      if (!python) return PYTHON.program;
      return {
        run: [python, '--check-hash-based-pycs', 'always', '-c', PYTHON_RUNNER, path],
        parse: [python, '-c', PYTHON_SYNTAX, path],
        env,
      };
    }
    default: {
      const program = node ?? process.execPath;
      const own = node ? env : { ...env, ELECTRON_RUN_AS_NODE: '1' };
      return { run: [program, `--import=${FATAL_CONSOLE_ASSERT}`, path], parse: [program, '--check', path], env: own };
    }
  }
}

/** The programs of a virtualenv that `setup` made, under any name. */
function virtualenvOf(folder: string): string[] {
  const name = readdirSync(folder).find((entry) => existsSync(join(folder, entry, 'pyvenv.cfg')));
  return name ? [join(folder, name, PYTHON.bin)] : [];
}

/** Python's "src layout", where `src` holds the packages and is none itself. */
function sourceRootOf(folder: string): string[] {
  const source = join(folder, 'src');
  return existsSync(source) && !existsSync(join(source, '__init__.py')) ? [source] : [];
}
