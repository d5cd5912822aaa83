import { posix } from 'node:path';
import { isSource } from '../../repo/source';
import type { Tree } from '../../repo/tree';
import { filesAt, filesLike, hasFolder, isOfOtherCode, mayBeUntracked } from './files';
import { manifestsIn } from './manifests';
import { isFileName, type Mention } from './mentions';
import { filesNaming, wholeWord } from './occurrences';
import { mayBeElsewhere } from './other-code';
import { confirmed, notCheckable, notSo, replaceIn, type CodeContext, type Outcome } from './outcome';
import { keyOf, type Reading } from './reading';

export interface NamedFile {
  tree: Tree;
  path: string;
  /** As it would be cited: with `@name/` in front for a reference. */
  label: string;
}

/** Files of data, such as `settings.json`, are often the user's or are written at run time. */
const DATA_FILE = /\.(?:jsonc?|ya?ml|toml|xml|ini|mdx?|txt|lock|html?|pot?)$/;
const PROJECT_FILE =
  /^(?:(?:package|composer|tsconfig)\.json|(?:pyproject|Cargo)\.toml|(?:pom|phpunit)\.xml|(?:README|CHANGELOG)\.md)$/;
/** `Node.js` or `chart.js`. */
const PRODUCT = /^(?:[A-Z][a-z]+|node|next|nuxt|vue|react|express|chart|three|d3|p5)\.js$/;

const tidy = (path: string): string => posix.normalize(path.replaceAll('\\_', '_').replaceAll('\\', '/'));

/** The files that a mentioned path may stand for: in the project, or else in a reference. */
export async function filesMentioned(text: string, { code, references }: CodeContext): Promise<NamedFile[]> {
  // What a relative path is relative to is seldom said, so only its end counts.
  const path = tidy(text).replace(/^(?:\.\.\/)+/, '');
  const [, name = '', rest = ''] = /^@([^/]+)\/(.*)/.exec(path) ?? [];
  const places: [Tree, string, string][] = references.has(name) ? [] : [[code, path, '']];
  // TypeScript imports `a.ts` as `./a.js`.
  if (text.startsWith('.') && path.endsWith('.js')) places.push([code, path.replace(/js$/, 'ts'), '']);
  for (const [other, tree] of references) places.push([tree, other === name ? rest : path, `@${other}/`]);
  for (const [tree, wanted, prefix] of places) {
    const paths = await filesAt(tree, wanted);
    if (paths.length > 0) return paths.map((one) => ({ tree, path: one, label: prefix + one }));
  }
  return [];
}

/** Whether a path that is not there could only be one of the project's. Not so `text/html`, `a.io/b.js` or `res.json`. */
async function isOurs(path: string, code: Tree): Promise<boolean> {
  const [first = '', ...rest] = path.split('/').filter(Boolean);
  if (rest.length > 0 && (await hasFolder(code, first))) return path.endsWith('/') || isFileName(path);
  if (PROJECT_FILE.test(path)) return true;
  if (path.endsWith('/') || !isFileName(path) || DATA_FILE.test(path) || PRODUCT.test(path)) return false;
  // `.test.js` and `_test.go` are endings of names.
  if (/^[._-][a-z]/.test(first) || (rest.length > 0 && /^@|\./.test(first))) return false;
  return !(await isOfOtherCode(code, path));
}

export async function checkPath(
  mention: Mention,
  reading: Reading,
  context: CodeContext,
): Promise<Outcome | undefined> {
  const { code } = context;
  const stance = (): string => reading.stanceOf(mention);
  const [found] = await filesMentioned(mention.text, context);
  if (found) return /made|aside/.test(stance()) ? undefined : confirmed(`${found.label} exists.`);
  const typed = tidy(mention.text).replace(/^(?:\.\.\/)+|^@\//, '');
  const path =
    typed.startsWith('@') && (await hasFolder(code, typed.slice(1).replace(/\/.*/, ''))) ? typed.slice(1) : typed;
  const key = keyOf(mention);
  let severity = reading.severityOf(mention);
  if (!severity || !(await isOurs(path, code))) return undefined;
  // A plan lists the files that it is to write, with their code, as it lists any other.
  if (severity === 'warning' && stance() === 'listed' && isFollowedByCode(mention)) return undefined;
  if (reading.makes(key) || isInNewFolder(path, reading)) return undefined;
  if (await mayBeUntracked(code, path)) return notCheckable(`${path} would be ignored, built or a library's.`);
  if ((await manifestsIn(code)).some(({ dependencies }) => dependencies.includes(path))) return undefined;
  // The code names the files that it writes or reads at run time.
  if (!isSource(path) && (await filesNaming(code, key)).length > 0) return notCheckable(`The code only names ${key}.`);
  if (reading.shows(key) && reading.zoneOf(mention.sentence.block) !== 'today') {
    if (stance() !== 'insisted') return undefined;
    if (new RegExp(String.raw`(?:touch|>|mv \S+|cp \S+) \S*${key.replace(/\W/g, '.')}`).test(reading.page.text))
      severity = 'warning';
  }
  if (await isOfShownClass(mention, reading, code)) severity = 'warning';
  if (await mayBeElsewhere(path, mention.sentence.block, reading, code)) severity = 'warning';
  const near = await filesLike(code, path);
  const advice =
    near.length > 0
      ? `Did you mean ${near.slice(0, 2).join(' or ')}?`
      : `Correct the path, or say that the ${path.endsWith('/') ? 'folder' : 'file'} is to be created.`;
  const fixes = near.map((other) => replaceIn(reading.page, mention.span, mention.text, other));
  return notSo(severity, `There is no ${path}${code.commit ? ` at ${code.commit.slice(0, 7)}` : ''}. ${advice}`, fixes);
}

/** Whether the file is named for a class that the project lacks and an earlier code block has, so that a step makes it. */
async function isOfShownClass({ text, span }: Mention, { page }: Reading, code: Tree): Promise<boolean> {
  const { name } = posix.parse(text);
  if (!/^(?:[A-Z][a-z\d]+){2,}$/.test(name)) return false;
  const earlier = page.blocks.flatMap((block) => block.code).filter((fence) => fence.span.end < span.start);
  return earlier.some(({ raw }) => wholeWord(name).test(raw)) && (await filesNaming(code, name)).length === 0;
}

function isFollowedByCode({ sentence: { block } }: Mention): boolean {
  return block.kind === 'heading' || block.code.length > 0 || (block.depth === 0 && block.next?.kind === 'item');
}

/** A folder that is to hold a new file is new itself. */
function isInNewFolder(path: string, reading: Reading): boolean {
  if (!path.endsWith('/')) return false;
  const inside = reading.mentions.filter(({ kind, text }) => kind === 'path' && text !== path && text.includes(path));
  return reading.page.front.source.includes(path) || inside.some((file) => reading.makes(keyOf(file)));
}
