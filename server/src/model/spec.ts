import { posix } from 'node:path';
import { readAcceptance, type AcceptanceItem } from './acceptance';
import { parseFrontMatter, type FrontMatter } from './front-matter';
import { LimitError } from './limits';
import { parseBlocks, type Block } from './markdown';
import { suggestion } from './nearest';
import { newerFlaw } from './newer';
import type { Flaw, Span } from './span';
import { entryOf, isMapping, type YamlPath } from './yaml';

const FILE_LIST_KEYS = ['new', 'register', 'edit'] as const;
const NON_ADDITIVE_KEY = /^(delet|remov|renam|mov|modif|chang|updat|replac|rewrit)/i;

/** The scoper's plan for one request: the files that it may change, and how the result is accepted. */
export interface Spec {
  request?: string;
  base?: string;
  blastRadius: string;
  /** From any `blast_radius` but `additive`. An edit needs a person's approval. */
  isEdit: boolean;
  /** The files in the engine's stamp of an approval. It is for lint: a run goes by its log. */
  approved?: string[];
  /** From `kind: fix`. A fix starts from a reproduction of its bug. */
  isFix: boolean;
  title?: string;
  files: { new: string[]; register: string[]; edit: string[] };
  acceptance: AcceptanceItem[];
}

/** One path under `files`. `how` is its key in lower case, which need not be a valid one. */
export interface ListedFile {
  how: string;
  path: string;
  span: Span;
}

/** There is a spec whenever its front matter can be read; flaws may stand beside it. */
export function parseSpec(
  text: string,
  front = parseFrontMatter(text),
  given?: readonly Block[],
): { spec?: Spec; flaws: Flaw[] } {
  if (!front.present) {
    const message = 'A spec starts with front matter: `---`, then `blast_radius: additive` and `files`, then `---`.';
    return { flaws: [{ span: { start: 0, end: 0 }, message }] };
  }
  if (front.flaws.length > 0) return { flaws: front.flaws };
  const newer = newerFlaw(front);
  if (newer) return { flaws: [newer] };
  let blocks: readonly Block[];
  try {
    blocks = given ?? parseBlocks(text, front.bodyStart);
  } catch (error) {
    if (error instanceof LimitError) return { flaws: [error.flaw] };
    throw error;
  }

  const flaws: Flaw[] = front.slips.filter(({ kind }) => kind !== 'colon');
  const textAt = (key: string): string | undefined => {
    const value = entryOf(front.data, key) ?? '';
    if (typeof value === 'string') return isBlank(value) ? undefined : value.trim();
    flaws.push(flawAt(front, [key], `\`${key}\` must be one piece of text.`));
    return undefined;
  };
  const [request, base, blastRadius = ''] = [textAt('request'), textAt('base'), textAt('blast_radius')?.toLowerCase()];
  if (isBlank(entryOf(front.data, 'blast_radius')))
    flaws.push(
      flawAt(
        front,
        ['blast_radius'],
        'The spec has no `blast_radius`. Add `blast_radius: additive`, or `edit` if existing code must change.',
      ),
    );

  const isFix = /^(?:bug|(?:bug|hot)?[ _-]?fix)$/i.test(textAt('kind') ?? '');
  const isEdit = blastRadius !== '' && blastRadius !== 'additive';
  const stamp = entryOf(front.data, 'approved');
  const approved = Array.isArray(stamp) ? stamp.filter((path) => typeof path === 'string') : undefined;
  const listed = listedFiles(front);
  const pathsOf = (way: string): string[] => [
    ...new Set(listed.files.filter(({ how }) => how === way).map(({ path }) => path)),
  ];
  const files = { new: pathsOf('new'), register: pathsOf('register'), edit: pathsOf('edit') };
  const acceptance = readAcceptance(text, blocks);
  const title =
    /^\uFEFF?#+ (.*)/m.exec(text.slice(0, front.start))?.[1]?.trim() ??
    blocks.find(({ kind }) => kind === 'heading')?.headings[0];
  return {
    spec: { request, base, blastRadius, isEdit, approved, isFix, title, files, acceptance: acceptance.items },
    flaws: [...flaws, ...listed.flaws, ...acceptance.flaws],
  };
}

/** A key such as `delete` is read, and is no flaw: it is the `non-additive` rule's to refuse. */
export function listedFiles(front: FrontMatter): { files: ListedFile[]; flaws: Flaw[] } {
  const files: ListedFile[] = [];
  const flaws: Flaw[] = [];
  const section = entryOf(front.data, 'files');
  for (const [key, value] of Object.entries(isMapping(section) ? section : {})) {
    const how = key.toLowerCase();
    const entries: unknown[] = Array.isArray(value)
      ? value
      : typeof value === 'string'
        ? value.split(/,\s|\n/)
        : [value];
    if (entries.every(isBlank)) continue;
    if (!(FILE_LIST_KEYS as readonly string[]).includes(how) && !NON_ADDITIVE_KEY.test(how)) {
      const span = front.keySpanOf(['files', key]) ?? front.spanOf(['files']);
      flaws.push({ span, message: `\`files.${key}\` is not a key of a spec. ${suggestion(key, FILE_LIST_KEYS)}` });
      continue;
    }
    for (const [index, entry] of entries.entries()) {
      if (isBlank(entry)) continue;
      const span = front.spanOf(Array.isArray(value) ? ['files', key, index] : ['files', key]);
      if (typeof entry === 'string')
        files.push({ how, path: posix.normalize(entry.trim().replaceAll('\\', '/')), span });
      else flaws.push({ span, message: `Each entry of \`files.${key}\` must be a path and nothing else.` });
    }
  }
  if (files.length + flaws.length === 0)
    flaws.push(
      flawAt(front, ['files'], 'The spec lists no `files`. Under `files`, list them as `new`, `register` or `edit`.'),
    );
  return { files, flaws };
}

function flawAt(front: FrontMatter, path: YamlPath, message: string): Flaw {
  return { span: front.keySpanOf(path) ?? { start: front.start, end: front.start + 3 }, message };
}

function isBlank(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === 'string' && /^(~|null|none|)$/i.test(value.trim()));
}
