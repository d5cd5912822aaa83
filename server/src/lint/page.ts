import { isAgentPath, parseAgentFile } from '../model/agent-file';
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

/** Undefined for a file that is checked only when someone names it; Markdown is then a `plan`. */
export function kindOf(path: string, text: string): PageKind | undefined {
  if (/(^|\/)\.lineclear\/config(\.local)?\.yml$/.test(path)) return 'config';
  if (/(^|\/)\.lineclear\/checks\/.+\.(sh|[cm]?js|py|php)$/i.test(path)) return 'check';
  if (!isMarkdown(path)) return undefined;
  if (/(^|\/)\.lineclear\/specs\/[^/]+$/.test(path)) return 'spec';
  // Most files are told apart by a word that they lack, with no YAML parse.
  if (/blast[_ -]?radius/i.test(text) && hasKey(text, /^["']?blast[_ -]?radius["']?[ \t]*:/im)) return 'spec';
  if (/pipeline["']?[ \t]*:/i.test(text) && namesPipeline(path, text)) return 'agent';
  return isAgentPath(path) ? 'plain-agent' : undefined;
}

export function isMarkdown(path: string): boolean {
  return /\.(md|markdown)$/i.test(path);
}

function hasKey(text: string, key: RegExp): boolean {
  return key.test(text.slice(0, parseFrontMatter(text).bodyStart));
}

function namesPipeline(path: string, text: string): boolean {
  return parseAgentFile(path, text).pipeline !== undefined;
}
