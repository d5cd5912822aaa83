import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { realPaths } from '../../system/paths';
import { inHome, readOptional, statOptional } from './home';
import { foldersAbove } from './path-rules';
import { secretFilesIn } from './private-paths';

/** What a program in `PREFIX/bin` finds in `PREFIX`. */
const LIBRARIES = ['bin', 'lib', 'lib64', 'libexec', 'include', 'node_modules', 'vendor'];
/** The rest of an installation. In a project or a home, these names hold private files. */
const INSTALLED = ['sbin', 'share', 'etc', 'ssl', 'conf', 'jmods', 'release', 'pyvenv.cfg', 'conda-meta'];
/** Chromium, Electron and Firefox keep such a file beside the program, and need the whole folder. */
const BROWSER_FILES = ['icudtl.dat', 'omni.ja'];
const LONGEST_SCRIPT_BYTES = 200_000;

/** The outermost bundle or package folder: `/Applications/Code.app` or `/x/node_modules`. */
const BUNDLE = /^.*?(?:\.app|\/node_modules)(?=\/)/;
/** `require('./util')`, `from "../util.js"` */
const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"](\.\.?\/[^'"\n]+)['"]/g;
/** `import util`, `from util import x` */
const PYTHON_IMPORT = /^[ \t]*(?:from|import) (\w+)/gm;
/** How a wrapper names a file beside itself: `${0%/*}/php.ini`, `$(dirname "$0")/tool`, `"$basedir/../cli.js"` */
const AFTER_VARIABLE = /(?:\$\w+|[})])"?\/([\w.@/-]+)/g;
/** `'/a b/c'`, `"$HOME/c"`, or without quotes `/a/c` and `--flag=~/c` */
const PATH_IN_LINE =
  /(["'])((?:~|\$HOME|\$\{HOME\})?\/[^"'\n]+)\1|(?<![\w/.:$})*-])((?:~|\$HOME|\$\{HOME\})?\/[^\s"'`;|&<>():,]+)/g;
/** `prompt.txt` in `join(__dirname, 'prompt.txt')`, or `lib/util.sh` in `"$here/lib/util.sh"` */
const FILE_NAME = /(?<![\w.-])(?:\w[\w-]*\/){0,5}\w[\w-]*(?:\.[\w-]+)+/g;
const HOME_PREFIX = /^(?:~|\$HOME|\$\{HOME\})/;

export const SCRIPT = /\.(?:sh|[cm]?[jt]s|py|rb|php|phar)$/;

export function isExecutable(path: string): boolean {
  const found = statOptional(path);
  return Boolean(found?.isFile() && found.mode & 0o111);
}

/** The paths that a line of shell names, of those that exist. */
export function pathsInLine(line: string): string[] {
  return [...line.matchAll(PATH_IN_LINE)]
    .flatMap(([, , quoted, bare = '']) => (quoted ? [quoted, ...pathsInLine(quoted)] : [bare]))
    .map((path) => path.replace(HOME_PREFIX, homedir))
    .filter((path) => existsSync(path));
}

/** A folder of programs, with the libraries of its installation. */
export function installationOf(bin: string): string[] {
  const prefix = dirname(bin);
  const bundle = BUNDLE.exec(`${bin}/`)?.[0];
  if (bundle) return [bundle];
  // A version manager keeps its versions beside its shims.
  if (basename(bin) === 'shims') return [bin, prefix];
  if (!/^s?bin$/.test(basename(bin))) return [bin];
  // Composer's `vendor/bin`, and a Go distribution, which compiles its own `src`.
  if (['autoload.php', 'pkg/tool'].some((name) => existsSync(join(prefix, name)))) return [prefix];
  const isPrivate = [homedir(), inHome('.local')].includes(prefix) || existsSync(join(prefix, '.git'));
  return [bin, ...[...LIBRARIES, ...(isPrivate ? [] : INSTALLED)].map((name) => join(prefix, name))];
}

/** Empty for what is no script, or too long a one. */
function textOfScript(path: string): string {
  if ((statOptional(path)?.size ?? Infinity) > LONGEST_SCRIPT_BYTES) return '';
  const text = readOptional(path);
  return text.startsWith('#!') || SCRIPT.test(path) ? text : '';
}

/** The files in and below a script's folder that its text names, such as a prompt or a library that it sources. */
export function filesBeside(script: string): string[] {
  const [real] = isAbsolute(script) ? realPaths([script]) : [];
  if (!real) return [];
  const text = textOfScript(real);
  // `$here/util.sh` starts with a variable's name, so each ending is tried.
  const names = (text.match(FILE_NAME) ?? []).flatMap((name) =>
    name.split('/').map((_, start, parts) => parts.slice(start).join('/')),
  );
  // A name with no extension counts only after a variable, as in `$here/prompt`.
  const bare = [...text.matchAll(AFTER_VARIABLE)].flatMap(([, name = '']) => (name.includes('.') ? [] : name));
  return [...new Set([...names, ...bare])]
    .map((name) => join(dirname(real), name))
    .filter((path) => statOptional(path)?.isFile() && !secretFilesIn(dirname(path)).includes(path));
}

/** What a script loads or starts, as far as its text shows. */
function usedByScript(script: string): string[] {
  const text = textOfScript(script);
  const beside = (pattern: RegExp, endings: string[]): string[] =>
    [...text.matchAll(pattern)].flatMap(([, name]) => endings.map((ending) => join(dirname(script), name + ending)));
  const imported = [
    ...beside(RELATIVE_IMPORT, ['', '.js', '.json', '/index.js']),
    ...beside(PYTHON_IMPORT, ['.py']),
  ].filter((path) => statOptional(path)?.isFile());
  // A file of settings that a wrapper sources is not a program, and stays closed.
  const started = [...pathsInLine(text), ...beside(AFTER_VARIABLE, [''])].filter(
    (path) => isExecutable(path) || /\.(?:[cm]?js|phar|ini)$/.test(path),
  );
  return [...imported, ...started];
}

/** The nearest package.json says how Node loads a script, and each node_modules above it is searched. */
function packagesOf(script: string): string[] {
  if (!/\.[cm]?[jt]s$/.test(script)) return [];
  const above = (name: string): string[] => foldersAbove(script).map((folder) => join(folder, name));
  return [...above('package.json').filter(existsSync).slice(0, 1), ...above('node_modules')];
}

/** All that a program or script needs to run. Not the folder that it lies in, which may be somebody's project. */
export function programFiles(program: string, isOpen: (path: string) => boolean, seen = new Set<string>()): string[] {
  const [real] = realPaths([program]);
  if (!real) return [];
  if (isOpen(real) || seen.has(real)) return [program];
  seen.add(real);
  const folder = dirname(real);
  const bundle = BUNDLE.exec(real)?.[0];
  if (bundle) return [program, bundle];
  if (BROWSER_FILES.some((name) => existsSync(join(folder, name)))) return [program, folder];
  return [
    program,
    ...(/^s?bin$/.test(basename(folder)) ? installationOf(folder) : []),
    ...packagesOf(real),
    ...usedByScript(real).flatMap((path) => programFiles(path, isOpen, seen)),
  ];
}
