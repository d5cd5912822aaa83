import { posix } from 'node:path';
import { isTest } from '../languages';

const CODE = /\.(php|[cm]?[jt]sx?|vue|svelte|py|go|rs|rb)$/i;
const THIRD_PARTY_FOLDER =
  /(^|\/)(\.[^/]+|vendor(?:[-_](?:prefixed|patched|scoped|bin))?|node_modules|dependencies|third[-_]party|dist|build|venv|coverage)\//i;
const NON_PRODUCT_FOLDER =
  /^(docs?|examples?|samples?|demos?|scripts|tools|local|languages|bench(marks?)?|stubs|phpunit)\//i;
const GENERATED = /\.(min\.js|d\.[cm]?ts|asset\.php)$/i;
const TOOLING =
  /^(\.|(gruntfile|gulpfile|dangerfile|setup|noxfile|manage|rector|scoper\.inc|webpack\.\w+)\.|.*\.conf(ig)?\.)/i;

export const MANIFEST =
  /^(composer\.json|package\.json|pyproject\.toml|setup\.(py|cfg)|requirements\.txt|go\.mod|Cargo\.toml)$/;

export const isTestCode = (path: string): boolean => isCode(path) && isTest(path);

function isCode(path: string): boolean {
  return CODE.test(path) && !THIRD_PARTY_FOLDER.test(path) && !GENERATED.test(path);
}

/** Code that the product ships and its maintainers write. */
export function isSource(path: string): boolean {
  return isCode(path) && !isTest(path) && !NON_PRODUCT_FOLDER.test(path) && (path.includes('/') || !TOOLING.test(path));
}

/** The top folders that hold source, the fullest first, then source files that lie at the top. */
export function sourceFolders(files: readonly string[]): string[] {
  const source = files.filter(isSource);
  const loose = source.filter((path) => !path.includes('/'));
  const folders = mostCommon(source.filter((path) => path.includes('/')).map((path) => path.replace(/\/.*/s, '')));
  return loose.length > 6 ? ['.'] : [...folders.map(([name]) => name), ...loose];
}

/** The one sub-folder that holds the project, where the top has no manifest. Else empty. */
export function projectFolder(files: readonly string[]): string {
  const manifests = files.filter(
    (path) =>
      MANIFEST.test(posix.basename(path)) &&
      !THIRD_PARTY_FOLDER.test(path) &&
      !NON_PRODUCT_FOLDER.test(path) &&
      !isTest(path),
  );
  const [first, ...rest] = manifests.map((path) => path.replace(/[^/]*$/, '')).sort((a, b) => a.length - b.length);
  if (!first || !rest.every((folder) => folder.startsWith(first))) return '';
  // A plugin may keep a manifest in `assets/` for its scripts alone.
  const source = files.filter(isSource);
  return source.filter((path) => path.startsWith(first)).length > source.length * 0.75 ? first : '';
}

export function mostCommon(values: readonly string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
