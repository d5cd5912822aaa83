import { isMapping } from '../../model/yaml';
import { readText, type Tree } from '../../repo/tree';
import { rememberByTree } from './remember';

export interface Manifest {
  path: string;
  text: string;
  scripts: string[];
  /** Only for a manifest in JSON. */
  dependencies: string[];
}

export const MANIFEST =
  /(?:^|\/)(?:(?:package|composer)\.json|pyproject\.toml|setup\.(?:py|cfg)|requirements[\w-]*\.txt|Pipfile|go\.mod|Cargo\.toml|Gemfile|pom\.xml|build\.gradle(?:\.kts)?|Makefile)$/;
export const MAKEFILE = /(?:^|\/)(?:(?:GNUm|[Mm])akefile(?:\.\w+)?|[^/]+\.mk)$/;
const BORROWED = /(?:^|\/)(?:node_modules|vendor)\//;
/** `test:` or `lint format: deps`, but not `A := b` or `.PHONY: test`. */
const MAKE_TARGETS = /^(?!\.[A-Z])([\w./% -]+):(?!=)/gm;

function keysIn(text: string, isWanted: (section: string) => boolean): string[] | undefined {
  try {
    const sections = Object.entries(JSON.parse(text) as object) as [string, unknown][];
    return sections.flatMap(([section, value]) => (isWanted(section) && isMapping(value) ? Object.keys(value) : []));
  } catch {
    return undefined;
  }
}

async function read(tree: Tree, path: string): Promise<Manifest[]> {
  const text = (await readText(tree, path)) ?? '';
  if (!path.endsWith('.json')) {
    const targets = [...text.matchAll(MAKE_TARGETS)].flatMap(([, names = '']) => names.trim().split(/ +/));
    return [{ path, text, scripts: MAKEFILE.test(path) ? targets : [], dependencies: [] }];
  }
  const scripts = keysIn(text, (section) => section === 'scripts');
  const dependencies = keysIn(text, (section) => /dependencies$|^require/i.test(section));
  return scripts && dependencies ? [{ path, text, scripts, dependencies }] : [];
}

/** Whether a manifest has the package as an entry of its own: `"zod": "3"`, `flask>=2`, `gem 'rake'` or `a.io/b v1.0.0`. */
export function listsDependency({ path, text, dependencies }: Manifest, name: string): boolean {
  if (path.endsWith('.json') || MAKEFILE.test(path)) return dependencies.includes(name);
  const entry = String.raw`^\s*(?:gem |require |<artifactId>)?["']?${name.replace(/\W/g, '\\$&')}(?:["']?,?\s*$| ?[=<>~!]|\[|["'],| v\d(?!.*indirect))`;
  return new RegExp(entry, 'im').test(text);
}

/** The project's manifests that can be read, the top ones first. */
export const manifestsIn = rememberByTree(1, async (tree): Promise<Manifest[]> => {
  const paths = (await tree.list()).filter(
    (path) => (MANIFEST.test(path) || MAKEFILE.test(path)) && !BORROWED.test(path),
  );
  paths.sort((one, other) => one.length - other.length);
  return (await Promise.all(paths.map((path) => read(tree, path)))).flat();
});
