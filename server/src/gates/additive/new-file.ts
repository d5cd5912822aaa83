import { posix } from 'node:path';
import { isManifest } from '../../model/policy';
import { tryGit } from '../../repo/git';
import type { Subject } from '../../engine/gate';
import { foldersOf, foldersOfAll } from './new-symbols';

const SCRIPTS = ['js', 'mjs', 'cjs', 'jsx', 'ts', 'mts', 'cts', 'tsx'];
/** A control character, `a:b`, `name.`, `-rf` or `aux.js`. */
const ODD_NAME =
  /[\p{Cc}\p{Cf}\uFFFD\\<>:"|?*]|[. ](\/|$)|(^|\/)([- ]|git~\d|(con|prn|aux|nul|com\d|lpt\d)(\.|\/|$))/iu;
/** `src/node_modules/a.js`, `__mocks__/fs.js` or `a.pth`. */
const LOADED_FIRST = /(^|\/)(node_modules|__pycache__)\/|^__mocks__\/|\.(pth|pyc)$/i;
/** Folders that Python searches before its own library, and what a test run imports from there. */
const PYTHON_ROOTS = /^(?:(?:src|tests?)\/)?(\w+)(?:\.py|\/__init__\.py)$/;
const TEST_RUNNERS = /^(_?pytest|pluggy|unittest|doctest|coverage)$/;

/** Says what is wrong with a new file's path, given all that the project holds. `mayEdit` is true of `edit` files. */
export async function newFileChecker(
  subject: Subject,
  mayEdit: (path: string) => boolean,
): Promise<(path: string) => Promise<string | undefined>> {
  const [oldPaths, paths] = await Promise.all([subject.base.list(), subject.head.list()]);
  const old = new Set(oldPaths);
  const oldFolders = foldersOfAll(oldPaths);
  const changed = new Set(subject.changes.flatMap(({ path }) => [path, ...foldersOf(path)]).map(folded));
  const spellings = new Map<string, Set<string>>();
  for (const name of [...paths, ...foldersOfAll(paths)].filter((one) => changed.has(folded(one))))
    spellings.set(folded(name), (spellings.get(folded(name)) ?? new Set<string>()).add(name));

  async function hidesPythonModule(path: string): Promise<string | undefined> {
    const name = PYTHON_ROOTS.exec(path)?.[1];
    if (!name || name === '__init__' || oldFolders.has(posix.dirname(path).replace(/^(src|tests?)$/, '')))
      return undefined;
    if (/^(src|tests?)\//.test(path) && old.has(`${path.split('/')[0]}/__init__.py`)) return undefined;
    if (TEST_RUNNERS.test(name)) return name;
    const { root, prefix } = subject.store.repository;
    const pattern = `^[[:space:]]*(from|import|import .*,) *${name}([ .,\r]|$)`;
    const args = ['grep', '-qE', pattern, `${subject.base.commit}:${prefix}`, '--', '*.py'];
    return (await tryGit(args, { cwd: root, wildcards: true })) === undefined ? undefined : name;
  }

  return async (path) => {
    if (ODD_NAME.test(path))
      return `The name ${JSON.stringify(path)} is hidden, misread or refused on some systems. Rename it.`;
    for (const name of [...foldersOf(path), path].filter((one) => !oldFolders.has(one))) {
      const other = [...(spellings.get(folded(name)) ?? [])].find((spelling) => spelling !== name);
      if (other) return `\`${name}\` and \`${other}\` are one name on macOS and Windows. Rename the new one.`;
    }
    if (mayEdit(path)) return undefined;
    if (LOADED_FIRST.test(path)) return 'A file here is loaded in place of existing modules. Remove it.';
    const folder = posix.dirname(path);
    if (isManifest(posix.basename(path)) && (folder === '.' || oldFolders.has(folder)))
      return 'A new manifest here changes how the old files beside it are loaded or tested. Remove it.';
    const hidden = shadowedBy(path).find((other) => old.has(other)) ?? (await hidesPythonModule(path));
    return hidden && `It can be loaded in place of the existing \`${hidden}\`. Give it a name of its own.`;
  };
}

/** The files that an import would have found, and now might not. */
function shadowedBy(path: string): string[] {
  const { dir, name, ext } = posix.parse(path);
  const stem = posix.join(dir, name);
  const others = [`${path}.dist`, `${stem}.dist${ext}`];
  if (ext === '' || SCRIPTS.includes(ext.slice(1)))
    others.push(...[...SCRIPTS, 'json'].flatMap((other) => [`${stem}.${other}`, `${stem}/index.${other}`]));
  if (ext === '.json') others.push(...SCRIPTS.map((other) => `${stem}/index.${other}`));
  if (ext === '.py') others.push(name === '__init__' ? `${dir}.py` : `${stem}/__init__.py`);
  if (ext === '.so' || ext === '.pyd') others.push(posix.join(dir, `${name.split('.')[0]}.py`));
  return others;
}

function folded(path: string): string {
  return path.normalize('NFC').toLowerCase();
}
