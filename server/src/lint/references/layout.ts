// The file that a page's layout, and no sentence, puts a name or a quotation in.

import type { Block } from '../../model/markdown';
import type { Page } from '../rule';
import { sentencesIn, type Mention, type Sentence } from './mentions';
import type { Reading } from './reading';

const isFile = ({ kind, text }: Mention): boolean => (kind === 'path' || kind === 'citation') && !text.endsWith('/');

/** "File: PATH", "### 2. PATH", "Storage (PATH)" or "PATH:". */
const ONLY_NAMES_FILE = /^[^A-Z]{0,40}(?:^|[:(#.—–-] ?)(?:PATH|CITATION)\)?(?: \([^()A-Z]*\))?:?$/;

function fileOfLabel(sentence: Sentence | undefined): Mention | undefined {
  return sentence && ONLY_NAMES_FILE.test(sentence.words) ? sentence.mentions.find(isFile) : undefined;
}

/** For an item, what its list stands under, or else a `File:` line right above it. For other blocks, the one above. */
function leadsIn(blocks: readonly Block[]): Map<Block, Block | undefined> {
  const leads = new Map<Block, Block | undefined>();
  let open: Block[] = [];
  for (const block of blocks) {
    const previous = open.at(-1);
    open = open.filter(({ depth }) => depth < block.depth);
    const isUnderPrevious = block.depth === 0 || /^\W*(?:file|location)\b/i.test(previous?.raw ?? '');
    leads.set(block, isUnderPrevious ? previous : open.at(-1));
    open.push(block);
  }
  return leads;
}

const leadsByPage = new WeakMap<Page, ReturnType<typeof leadsIn>>();

/** The file that labels a sentence: the line before it, the item that it is inside, or what stands above its list. */
export function fileAbove(sentence: Sentence | undefined, block: Block, { page }: Reading): Mention | undefined {
  const own = sentencesIn(block);
  const earlier = sentence && own[own.indexOf(sentence) - 1];
  if (earlier) return fileOfLabel(earlier);
  const leads = leadsByPage.get(page) ?? leadsIn(page.blocks);
  leadsByPage.set(page, leads);
  const lead = leads.get(block);
  return lead && fileOfLabel(sentencesIn(lead).at(-1));
}

const FILE_COLUMN = /^\W*(?:(?:source )?file(?: ?(?:path|name))?|path|location|module|where|source|defined in)\W*$/i;
const NAME_COLUMN =
  /^\W*(?:(?:key|main) )?(?:function|method|class(?:es)?|symbol|export|helper|component|hook|constant|type|name)s?\b/i;

function columnOf({ span, sentence: { block } }: Mention): string {
  const cellsOf = (row: string): string[] => row.replace(/^\s*\|/, '').split(/(?<!\\)\|/);
  return cellsOf(block.header ?? '')[cellsOf(block.raw.slice(0, span.start - block.span.start)).length - 1] ?? '';
}

/** Whether the name is all of its cell, or one of a list that is, in a column such as "Function". */
export const isInNameColumn = (name: Mention): boolean =>
  name.sentence.block.kind === 'row' && /(?:^|\| ?)(?:NAME, )*$/.test(name.before) && NAME_COLUMN.test(columnOf(name));

/** The file in the same row, and whether its column says that it defines the name. */
export function fileInRow(name: Mention): { file: Mention; defines: boolean } | undefined {
  const files = isInNameColumn(name) ? name.sentence.mentions.filter(isFile) : [];
  const [file, other] = files.filter((one) => FILE_COLUMN.test(columnOf(one)));
  return file && !other ? { file, defines: /defined/i.test(columnOf(file)) } : undefined;
}
