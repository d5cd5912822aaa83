import { messageOf, UserError } from '../../system/errors';
import { isMapping } from '../../model/yaml';
import type { ProjectFiles } from './survey';
import { commandName } from '../../system/command-names';

export interface Manifest {
  data: Record<string, unknown>;
  /** The names under these keys. */
  names(...keys: string[]): string[];
  /** A script's text. Composer allows a list of lines. */
  script(name: string): string | undefined;
}

/** `package.json` or `composer.json`. One that is absent reads as empty. */
export async function readManifest(project: ProjectFiles, file: string): Promise<Manifest> {
  let data: Record<string, unknown>;
  try {
    data = mapping(JSON.parse((await project.text(file)) || '{}'));
  } catch (error) {
    throw new UserError(
      `${file} is not valid JSON (${messageOf(error)}). Mend it, then run ${commandName('init')} again.`,
    );
  }
  return {
    data,
    names: (...keys) => keys.flatMap((key) => Object.keys(mapping(data[key]))),
    script: (name) => [mapping(data.scripts)[name]].flat().join(' && ') || undefined,
  };
}

/** The first script of each group that changes no file. One that rewrites files would fail the `static` gate. */
export function staticScripts(manifest: Manifest, groups: readonly string[][]): string[] {
  const onlyLooks = (name: string): boolean => {
    const script = manifest.script(name);
    return script !== undefined && !/--(fix|write|watch)\b(?!-dry)|\bphpcbf\b|cs-fixer fix(?!.*--dry-run)/.test(script);
  };
  return groups.flatMap((group) => group.find(onlyLooks) ?? []);
}

function mapping(value: unknown): Record<string, unknown> {
  return isMapping(value) ? value : {};
}
