import { isAgentPath, parseAgentFile } from '../model/agent-file';
import { parseFrontMatter } from '../model/front-matter';
import { isCorrectionPath } from '../model/correction';
import { entryOf } from '../model/yaml';
import type { PageKind } from './rule';

/** Undefined for a file that is checked only when someone names it; Markdown is then a `plan`. */
export function kindOf(path: string, text: string): PageKind | undefined {
  if (/(^|\/)\.lineclear\/config(\.local)?\.yml$/.test(path)) return 'config';
  if (/(^|\/)\.lineclear\/checks\/.+\.(sh|[cm]?js|py|php)$/i.test(path)) return 'check';
  if (isCorrectionPath(path)) return 'correction';
  if (!isMarkdown(path) || /(^|\/)\.lineclear\/requests\//.test(path)) return undefined;
  if (/(^|\/)\.lineclear\/specs\/(?!readme\.md$)[^/]+$/i.test(path)) return 'spec';

  const front = parseFrontMatter(text);
  const has = (key: string): boolean => entryOf(front.data, key) !== undefined;
  // A file whose front matter is broken is still what it was meant to be.
  const broken = front.flaws.length > 0 ? text.slice(0, front.bodyStart || 4000) : '';
  if (has('blast_radius') || /^blast[_ -]radius *:/im.test(broken)) return 'spec';
  if (has('metadata') && parseAgentFile(path, text, front).pipeline !== undefined) return 'agent';
  if (/^metadata *:/im.test(broken) && /\bpipeline *:/i.test(broken)) return 'agent';
  if (isAgentPath(path)) return 'plain-agent';
  // A plugin or a collection keeps its agents in folders of its own.
  const placed = /(^|\/)(agents\/.+|SKILL\.md)$|\.agent\.md$/i.test(path);
  return has('description') && (placed || (has('name') && (has('tools') || has('model')))) ? 'plain-agent' : undefined;
}

export function isMarkdown(path: string): boolean {
  return /\.(md|markdown)$/i.test(path);
}
