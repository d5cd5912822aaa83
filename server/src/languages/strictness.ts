// A failed assertion ends the check's own code: its file, its helpers, and what it gives to `node -e` or `php -r`.
// The product and the tools that a check starts get none of these settings, so they behave as they do under `tests`.
import { CHECKS_FOLDER } from '../model/layout';
import type { SourceFile } from './language';

/** Where `gates/checks/staging.ts` puts the files below. It comes first on a check's PATH. */
export const TOOLS_FOLDER = '.lineclear/check-tools';
export const NODE_PRELOAD = `${TOOLS_FOLDER}/fatal-assert.cjs`;

const PHP_SETTINGS = ['zend.assertions=1', 'assert.active=1', 'assert.exception=1', 'display_errors=stderr'];
export const PHP_FLAGS = PHP_SETTINGS.flatMap((setting) => ['-d', setting]);

const FATAL_CONSOLE_ASSERT = `// \`fork\` would hand this file to the programs that the check starts.
process.execArgv = process.execArgv.filter((flag) => !flag.endsWith('fatal-assert.cjs'));
console.assert = (holds, ...message) => {
  if (holds) return;
  const error = new Error('Assertion failed: ' + require('node:util').format(...message));
  require('node:fs').writeSync(2, error.stack + '\\n');
  process.exit(1);
};
`;

/**
 * A script that stands in for an interpreter. It takes its own folder off PATH, and does `forOwnCode` when the code is
 * the check's: given after one of `inlineFlags`, on standard input, or in a file under the checks' folder.
 */
const wrapper = (name: string, inlineFlags: string, forOwnCode: string): string => `#!/bin/sh
tools=\${0%/*}
project=\${tools%/${TOOLS_FOLDER}}
PATH=\${PATH%%"$tools":*}\${PATH#*"$tools":}
own=yes
for word; do
  case $word in
    ${inlineFlags}|-) own=yes; break ;;
    -*|*=*) ;;
    *) case $PWD/$word in */${CHECKS_FOLDER}/*) own=yes; break ;; *) own= ;; esac
       case $option in -r|--require|--import) ;; *) break ;; esac ;;
  esac
  option=$word
done
[ -z "$own" ] || ${forOwnCode}
exec ${name} "$@"
`;

const PYTHON_ROOTS = `{
  [ -d "$project/src" ] && [ ! -e "$project/src/__init__.py" ] && project=$project:$project/src
  export PYTHONPATH="$project\${PYTHONPATH:+:$PYTHONPATH}"
}`;

/** Such as `console.assert(…)` or `const { assert } = console`. */
const CONSOLE_ASSERT = /console\s*\??\.\s*assert|\bassert\b[^\n]*=\s*console\b/;
/** Such as `assert($rows === 3)`. */
const ASSERT_CALL = /(?<![.>\w])assert\s*\(/;

/** By path, the files that these checks need. A program that they never name gets no wrapper. */
export function toolsFor(files: SourceFile[]): Map<string, string> {
  const mention = (pattern: RegExp): boolean => files.some(({ text }) => pattern.test(text));
  const tools = new Map<string, string>();
  const wrap = (name: string, inlineFlags: string, forOwnCode: string): void => {
    if (mention(new RegExp(String.raw`(?<![.?:\w])${name}(?![:\w])`)))
      tools.set(`${TOOLS_FOLDER}/${name}`, wrapper(name, inlineFlags, forOwnCode));
  };
  if (mention(CONSOLE_ASSERT)) {
    tools.set(NODE_PRELOAD, FATAL_CONSOLE_ASSERT);
    wrap('node', '-e|-p|-pe|--eval|--print', `set -- "--require=$project/${NODE_PRELOAD}" "$@"`);
  }
  if (mention(ASSERT_CALL)) wrap('php', '-r', `set -- ${PHP_FLAGS.join(' ')} "$@"`);
  for (const name of ['python3', 'python']) wrap(name, '-c', PYTHON_ROOTS);
  return tools;
}
