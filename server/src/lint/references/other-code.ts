import { posix } from 'node:path';
import type { Block } from '../../model/markdown';
import type { Tree } from '../../repo/tree';
import { hasFolder } from './files';
import { listsDependency, manifestsIn } from './manifests';
import { isFileName, mentionsIn } from './mentions';
import { filesNaming } from './occurrences';
import type { Reading } from './reading';

/** "in the billing repo", "on later branches", "upstream", "pay-sdk", "PR #12" or a commit; not "this repo" or "the else branch". */
const ANOTHER_CODEBASE =
  /\b(?:(?:in|from) the (?!same |current )[\w`/.-]+ (?:repo|repository|codebase)|(?:other|another|separate|sibling|later|feature|generated|scaffolded) (?:repo\w*|codebase|project|branch(?:es)?)|upstream|\w+-sdk|PR #\d+|(?:commit|at) `[\da-f]{7,40})\b/i;

/** `src` or `tests`: a folder of any project, and never a repository's name. */
const USUAL_FOLDER = /^(?:src|lib|app|tests?|spec|includes|scripts|utils|config|components|internal|pkg|cmd)$/;

/** Whether the path starts in a folder that the project lacks, as `billing/src/a.ts` or `../billing/a.ts` may. */
async function startsOutside(path: string, tree: Tree): Promise<boolean> {
  const first = /^(?:\.\.\/)*(\w[\w.-]*)\//.exec(path)?.[1];
  return first !== undefined && !USUAL_FOLDER.test(first) && !(await hasFolder(tree, first));
}

export const speaksOfOtherCode = (block: Block): boolean =>
  [block.raw, ...block.headings.slice(1)].some((text) => ANOTHER_CODEBASE.test(text));

/** "`cd ../billing`", "in `billing`, run" or "from `~/billing/`:". */
const GOES_TO =
  /\bcd +["']?([^\s;&"'`]+)|\b(?:[Ii]n|[Ff]rom|[Ii]nside) (?:the )?`([\w~./-]+)`(?: repo\w*| directory| folder)?(?:[,:]| run)/g;

/** Whether a command may be meant for another repository. `earlier` is the text of its block, or code block, before it. */
export async function mayRunElsewhere(earlier: string, block: Block, tree: Tree): Promise<boolean> {
  if (speaksOfOtherCode(block) || /\bgit clone\b|\b(?:npm|pnpm|yarn) create\b|\bnpx create-/.test(earlier)) return true;
  const [, entered, named] = [...earlier.matchAll(GOES_TO)].at(-1) ?? [];
  const folder = posix.basename(entered ?? named ?? '.');
  return !/^\.+$/.test(folder) && !isFileName(folder) && !(await hasFolder(tree, folder));
}

/** "three open PRs" or "an unmerged branch": the page may speak of their files anywhere. */
const NOT_MERGED = /\b(?:open (?:\w+ )?(?:PRs|pull requests)|unmerged (?:PR|pull request|branch))/i;

/** The project writes other projects, and its code names their files. */
const GENERATES_PROJECTS = /\b(?:generated|scaffolded) (?:repo|project|app|site)/i;

/** Whether a dependency's name stands right before the path, as in "flask `app.py`" or "`flask`'s `app.py`". */
async function followsPackage(path: string, block: Block, tree: Tree): Promise<boolean> {
  const mention = mentionsIn(block).find(({ text }) => text.includes(path));
  const lead = mention ? block.raw.slice(0, mention.span.start - block.span.start).slice(-100) : '';
  const name = /([\w@/.-]+)`?(?:['’]s| package's| v?\d[\d.]*)?\s+\(?$/.exec(lead)?.[1]?.toLowerCase();
  return name !== undefined && (await manifestsIn(tree)).some((manifest) => listsDependency(manifest, name));
}

/** Whether a plan's file that the project lacks may be another repository's or branch's, or a note not yet committed. */
export async function mayBeElsewhere(path: string, block: Block, reading: Reading, tree: Tree): Promise<boolean> {
  if (reading.page.kind !== 'plan') return false;
  if (/(?<!README|CHANGELOG)\.md$/.test(path) || reading.zoneOf(block) === 'elsewhere') return true;
  if (speaksOfOtherCode(block) || (await followsPackage(path, block, tree))) return true;
  if (GENERATES_PROJECTS.test(reading.page.text) && (await filesNaming(tree, posix.basename(path))).length > 0)
    return true;
  // A page gives a file's whole path once, and then only its name.
  const name = `/${posix.basename(path)}`;
  const longer = reading.mentions.map(({ text }) => text).filter((text) => text.includes(name));
  for (const one of new Set([path, ...longer])) if (await startsOutside(one, tree)) return true;
  return NOT_MERGED.test(reading.page.text);
}
