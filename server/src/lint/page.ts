import { parseFrontMatter } from '../model/front-matter';
import { parseBlocks, type Block } from '../model/markdown';
import { withNewlines } from '../model/position';
import { parseSpec } from '../model/spec';
import type { Page, PageKind } from './rule';
import { LimitError } from '../model/limits';

export { isMarkdown, kindOf } from './kind';

/** `blocks` throws `LimitError` for Markdown that is past a limit, and there is then no `spec`. */
export function openPage(path: string, saved: string, kind: PageKind): Page {
  const text = withNewlines(saved);
  const front = parseFrontMatter(kind === 'config' || kind === 'check' ? '' : text);
  let blocks: Block[] | LimitError | undefined;
  let parsed: ReturnType<typeof parseSpec> | undefined;

  function blocksOnce(): Block[] | LimitError {
    try {
      return (blocks ??= parseBlocks(text, front.bodyStart));
    } catch (error) {
      if (error instanceof LimitError) return (blocks = error);
      throw error;
    }
  }

  return {
    path,
    text,
    kind,
    front,
    get blocks() {
      const found = blocksOnce();
      if (found instanceof LimitError) throw found;
      return found;
    },
    get spec() {
      const found = kind === 'spec' ? blocksOnce() : undefined;
      return Array.isArray(found) ? (parsed ??= parseSpec(text, front, found)).spec : undefined;
    },
  };
}
