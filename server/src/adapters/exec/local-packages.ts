import { join } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';
import * as z from 'zod';
import { userPath } from '../../system/paths';
import { readOptional } from './home';

/** `file:/a/b` or `link:~/b`. A relative path leads from the checkout, so opening it would be of no use. */
const LOCAL_VERSION = /^(?:file|link|portal):(?:\/\/)?(~?\/.*)/;

const pathRepository = z.object({ type: z.literal('path'), url: z.string().regex(/^~?\//) });

/** The values under each of a manifest's keys. One that is no JSON has none: its package manager says what is wrong. */
function valuesIn(file: string, keys: string[]): unknown[] {
  try {
    const manifest = JSON.parse(readOptional(file)) as Record<string, object | undefined>;
    return keys.flatMap((key): unknown[] => Object.values(manifest[key] ?? {}));
  } catch {
    return [];
  }
}

/** The packages elsewhere on the disk that the manifests of the user's own tree name. */
export function localPackagesOf(project: string): string[] {
  const composer = valuesIn(join(project, 'composer.json'), ['repositories']).flatMap(
    (entry) => pathRepository.safeParse(entry).data?.url ?? [],
  );
  const npm = valuesIn(join(project, 'package.json'), ['dependencies', 'devDependencies']).flatMap(
    (version) => LOCAL_VERSION.exec(String(version))?.[1] ?? [],
  );
  return [...composer, ...npm]
    .map((path) => userPath(project, path))
    .flatMap((path) =>
      isDynamicPattern(path)
        ? globSync(`${path}/composer.json`, { absolute: true }).map((file) => join(file, '..'))
        : path,
    );
}
