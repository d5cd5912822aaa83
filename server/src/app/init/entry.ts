import { posix } from 'node:path';
import { isSource } from '../../repo/source';
import { readManifest } from './manifest';
import type { ProjectFiles } from './survey';

const FORWARD = /^(?:module\.exports *= *require\(|export +(?:\*|\{ *default *\}) +from +)['"](\.[^'"]*)['"]\)?;?\s*$/m;
const EXPORT = /^((module\.)?exports\.\w+ *= *(require\([^()]*\)|[\w$]+)[\w$.]*;?\s*$|export .* from ['"])/gm;
const ENDINGS = ['', '.js', '.cjs', '.mjs', '.ts', '/index.js', '/index.ts'];

/** The file where a JavaScript package lists what it exports: its `main`, or the one that `main` only forwards to. */
export async function findExportLists(project: ProjectFiles): Promise<string[]> {
  const fileAt = (path: string): string | undefined =>
    ENDINGS.map((ending) => posix.normalize(path + ending)).find(
      (file) => isSource(file) && project.files.includes(file),
    );
  const isList = async (file: string): Promise<boolean> => ((await project.text(file)).match(EXPORT)?.length ?? 0) >= 3;

  if (!project.find(/^package\.json$/)) return [];
  const { main } = (await readManifest(project, 'package.json')).data;
  const entry = fileAt(typeof main === 'string' ? main : 'index');
  if (!entry) return [];
  if (await isList(entry)) return [entry];
  const forwarded = FORWARD.exec(await project.text(entry))?.[1];
  const target = forwarded && fileAt(posix.join(posix.dirname(entry), forwarded));
  return target && (await isList(target)) ? [target] : [];
}
