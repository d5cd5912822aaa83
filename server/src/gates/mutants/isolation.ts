import { readText, type Tree } from '../../repo/tree';
import { tellsFiles } from '../tests/runners';
import type { Witness } from './witness';

const SHARING_FLAG = / --(?:no-isolate|(?:[\w.]+\.)?isolate[= ]false|(?:experimental-)?test-isolation[= ]none)(?: |$)/;
const SHARING_SETTING = /\bisolate["']?\s*:(?!\s*true\b)/;
const VITEST_SETTINGS = /(?:^|\/)vite(?:st)?[\w.-]*\.(?:[cm]?[jt]s|json)$/;

/** As `tellsFiles`, for a runner whose flags or settings may let its test files share their modules. */
export async function isolationOf(step: string, tree: Tree): Promise<Witness['tellsFiles']> {
  const usual = tellsFiles(step);
  if (usual !== 'apart') return usual;
  if (SHARING_FLAG.test(step)) return 'shared';
  if (!/\bvitest\b/.test(step)) return usual;
  const named = / (?:--config|-c)[= ]['"]?(?:\.\/)?([^\s'"]+)/.exec(step)?.[1];
  const files = (await tree.list()).filter((path) => path === named || VITEST_SETTINGS.test(path));
  const settings = await Promise.all(files.map((path) => readText(tree, path)));
  return settings.some((text) => SHARING_SETTING.test(text ?? '')) ? 'shared' : usual;
}
