import { parseFrontMatter } from '../model/front-matter';
import { parseBlocks, type Block } from '../model/markdown';
import { parseSpec } from '../model/spec';
import type { Page, PageKind } from './rule';

export function openPage(path: string, text: string, kind: PageKind): Page {
  const front = parseFrontMatter(text);
  let blocks: Block[] | undefined;
  let parsed: ReturnType<typeof parseSpec> | undefined;
  const blocksOnce = (): Block[] => (blocks ??= parseBlocks(text, front.bodyStart));
  return {
    path,
    text,
    kind,
    front,
    get blocks() {
      return blocksOnce();
    },
    get spec() {
      return kind === 'spec' ? (parsed ??= parseSpec(text, front, blocksOnce())).spec : undefined;
    },
  };
}
