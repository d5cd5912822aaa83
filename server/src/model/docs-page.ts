import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { parseFrontMatter } from './front-matter';
import type { Finding } from '../record/verdict';
import { LimitError } from './limits';
import { parseBlocks } from './markdown';

const PICTURE = '(?:screen ?shots?|images?|diagrams?|gifs?|videos?)';
const MARKER = '(?:TODO|TBD|TBC|FIXME|XXX|WIP|PLACEHOLDER)';
/** What follows a marker that is the subject of a sentence or a title: "TODO comments", "TODO Finder". */
const SUBJECT =
  '(?:\\w+(?:s|er|ing)|[Ll]ist|[Rr]eport|[Cc]omment|[Ii]tem|[Nn]ote|[Cc]ount|[Tt]ag|[Rr]ule|[Ll]ine|and|or)\\b';

/** A marker is a placeholder where it stands alone or labels a note. In a sentence ("lists each TODO") it is a word. */
const PLACEHOLDERS = [
  new RegExp(`(?:^|[.!?:] |[[(<{] ?)${MARKER}(?: ?(?:[:(\\])>}]|[-–—] )|[.!…]* *$| (?!${SUBJECT}))`, 'm'),
  new RegExp(`\\b${MARKER}:|\\b(?:TBD|TBC)\\b`),
  /^(?:todo|fixme): |^(?:tbd|coming soon|placeholder(?: text)?|\.{3}|…)[.!]?$/im,
  /\blorem ipsum\b|\bto be (?:written|documented|filled in)(?: later)?(?:[.)\]]|$)|\b(?:details|docs|documentation|content) (?:coming soon|to follow)\b/im,
  new RegExp(
    `(?<!\\bno )\\b${PICTURE}[ _-](?:needed|pending|to come|to follow|coming soon|goes here|placeholder|here) ?(?:[:\\])>]|\\.?$)`,
    'im',
  ),
  /\b(?:SCREENSHOT|IMAGE)S?[ _-](?:NEEDED|HERE|REQUIRED)\b/,
  new RegExp(
    `[[<{] ?(?:insert |fill in |${PICTURE}(?: of |:| ?[\\]>}]))|[[<{](?:add|your) [^\\]>}\\n]{1,60} here[\\]>}]`,
    'i',
  ),
];

/** An answer about a page, in place of the page: "I have written the docs". */
const REPORT =
  /^(?:(?:done|sure|ok)\W+)?(?:I(?:['’]ve| have)? (?:now )?(?:wr[io]t+en?|created|drafted|saved|added|cannot|can['’]t|could not|was unable)|the (?:docs? |documentation |draft )?(?:page|draft|documentation) (?:has been|was|is now) (?:written|saved|drafted))\b/i;

const lineOf = (node: Nodes): number => node.position?.start.line ?? 1;

export interface DraftImage {
  url: string;
  line: number;
  /** Only for one that is written in Markdown. */
  written?: { alt: string; title: string; start: number; end: number };
}

export interface Draft {
  /** What can be seen to be wrong from the text alone. */
  faults: Finding[];
  images: DraftImage[];
  words: number;
  title: string;
  /** From its front matter. */
  slug?: string;
  /** Without front matter and title. */
  markdown: string;
  htmlLines: number[];
}

export function readDraft(source: string): Draft {
  const front = parseFrontMatter(source);
  const excess = pastDraftLimit(source, front.bodyStart);
  if (excess) return { faults: [excess], images: [], words: 0, title: '', markdown: '', htmlLines: [] };
  // Front matter is blanked, not cut, so that all else keeps its place.
  const text = source.slice(0, front.bodyStart).replace(/[^\n]/g, ' ') + source.slice(front.bodyStart);
  const root = fromMarkdown(text, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  const nodes = descendants(root);
  const faults: Finding[] = [];
  const images: DraftImage[] = [];
  const definitions = new Map(nodes.flatMap((node) => (node.type === 'definition' ? [[node.identifier, node]] : [])));

  function refusePlaceholder(prose: string, line: number): void {
    const found = PLACEHOLDERS.map((pattern) => pattern.exec(prose)?.[0].trim()).find(Boolean);
    if (found && !faults.some((fault) => fault.line === line))
      faults.push({
        line,
        message: `\`${found}\` is a placeholder. Write the real thing, or take it out. If it is the product's own text, put it in backticks.`,
      });
  }

  if (typeof front.data.title === 'string') refusePlaceholder(front.data.title, 1);
  for (const node of nodes) {
    const line = lineOf(node);
    if (node.type === 'image' || node.type === 'imageReference') {
      const { url = '', title } = (node.type === 'image' ? node : definitions.get(node.identifier)) ?? {};
      images.push({ url, line, written: { alt: node.alt ?? '', title: title ?? '', ...spanOf(node) } });
      refusePlaceholder(node.alt ?? '', line);
    }
    if (node.type === 'html') images.push(...htmlImages(node.value).map((url) => ({ url, line })));
    // An image whose reference has no definition is parsed as plain text.
    if (node.type === 'text')
      for (const [url] of node.value.matchAll(/!\[[^\][]*\](?:\[[^\][]*\])?/g)) images.push({ url, line });
    if (node.type === 'code' && isUnclosed(text.slice(node.position?.start.offset, node.position?.end.offset)))
      faults.push({ line, message: 'This code fence is never closed, so the page looks cut off. Finish it.' });
    if (['paragraph', 'heading', 'tableCell', 'html'].includes(node.type)) {
      const prose =
        node.type === 'html' ? node.value.replace(/<!--\s*|\s*-->|<\/?(?:p|div|b|em|i)>/g, '\n') : proseOf(node);
      refusePlaceholder(prose, line);
    }
  }

  const blocks = root.children.filter(({ type }) => type !== 'definition');
  const titleAt = blocks
    .slice(0, 3)
    .findIndex((node) => node.type === 'heading' || (node.type === 'html' && /<h1/i.test(node.value)));
  if (titleAt < 0 && !('title' in front.data))
    faults.push({ line: 1, message: 'The page has no title. Give the page itself, starting with a `# Title` line.' });
  const body = blocks
    .filter(({ type }) => type !== 'heading')
    .map(proseOf)
    .join(' ')
    .trim();
  const words = body.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}'’]+/gu)?.length ?? 0;
  const last = blocks.at(-1);
  if (words < 3)
    faults.push({ line: 1, message: 'The page has no body. Say what the feature does and how to use it.' });
  else if (REPORT.test(body))
    faults.push({ line: 1, message: 'This is a report about a page. Give the page itself, written for its readers.' });
  else if (last && endsEarly(last, body))
    faults.push({ line: last.position?.end.line, message: 'The page stops in the middle. Finish it.' });
  const heading = blocks[titleAt];
  const named = (key: string): string | undefined =>
    typeof front.data[key] === 'string' ? front.data[key] : undefined;
  const cut =
    heading && (named('title') === undefined || ('depth' in heading && heading.depth === 1))
      ? spanOf(heading)
      : { start: 0, end: 0 };
  return {
    ...{ faults, images, words, slug: named('slug') },
    title:
      named('title') ??
      (heading
        ? descendants(heading)
            .map((node) => ('value' in node ? node.value : ''))
            .join('')
        : ''),
    markdown: (text.slice(0, cut.start) + text.slice(cut.end)).replace(/^\s*\n/, ''),
    htmlLines: nodes.filter(({ type }) => type === 'html').map(lineOf),
  };
}

function spanOf({ position }: Nodes): { start: number; end: number } {
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 };
}

function descendants(node: Nodes): Nodes[] {
  return 'children' in node ? [node, ...node.children.flatMap(descendants)] : [node];
}

/** Code stands as one neutral word, since a sample may say anything. */
function proseOf(node: Nodes): string {
  if (node.type === 'text') return node.value;
  if (node.type === 'inlineCode' || node.type === 'code') return 'code';
  if (node.type === 'html') return node.value.startsWith('<!--') ? '' : node.value.replace(/<[^<>]*>/g, '');
  if (!('children' in node)) return '';
  return node.children
    .map(proseOf)
    .join(['list', 'listItem', 'table', 'tableRow', 'blockquote'].includes(node.type) ? '\n' : '');
}

function htmlImages(html: string): string[] {
  return [...html.matchAll(/<img\b[^<>]*/gi)].map(([tag]) => {
    const [, double, single, bare] = /\ssrc\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))/i.exec(tag) ?? [];
    return double ?? single ?? bare ?? '';
  });
}

function isUnclosed(raw: string): boolean {
  const fence = /^(`{3,}|~{3,})/.exec(raw)?.[0];
  const lines = raw.trimEnd().split('\n');
  return (
    fence !== undefined &&
    (lines.length === 1 ||
      !lines
        .at(-1)
        ?.replace(/^[\s>]*/, '')
        .startsWith(fence))
  );
}

/** A last heading, empty item, comma, joining word or open bracket promises more. */
function endsEarly(last: Nodes, body: string): boolean {
  if (last.type === 'heading') return true;
  if (last.type === 'table' || last.type === 'code') return false;
  if (last.type === 'list' && last.children.at(-1)?.children.length === 0) return true;
  const ending = proseOf(last).trimEnd().slice(-200);
  if (/(?:[,:;([]|\s(?:a|an|the|and|or|but|your|if|when|because|which)|\]\([^)]*|\[[^\]]*)$/.test(ending)) return true;
  // A missing full stop is only style in a list, after a link or a command, or on a page that has none.
  const endsInProse = last.type === 'paragraph' && last.children.at(-1)?.type === 'text';
  return endsInProse && /(?:[^\s:]+ ){4}[a-z]+$/.test(ending) && /\.\s/.test(body);
}

const MAX_CHARACTERS = 100_000;
const MAX_LINES = 2000;
const LONGEST_BLOCK = 5000;

/** A page is parsed whole, inline syntax too. That is quadratic in its lists, and in the marks of one paragraph. */
function pastDraftLimit(page: string, bodyStart: number): Finding | undefined {
  const lineAt = (offset: number): number => page.slice(0, offset).split(/\r\n?|\n/).length;
  if (page.length > MAX_CHARACTERS)
    return { message: `The page is over ${MAX_CHARACTERS} characters. Keep it to this one feature.` };
  if (lineAt(page.length - 1) > MAX_LINES)
    return { message: `The page is over ${MAX_LINES} lines. Keep it to this one feature.` };
  try {
    const long = parseBlocks(page, bodyStart).find(
      ({ raw, header = '' }) => Math.max(raw.length, header.length) > LONGEST_BLOCK,
    );
    const message = `This paragraph or table row is over ${LONGEST_BLOCK} characters. Split it.`;
    return long && { line: lineAt(long.span.start), message };
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    return { line: lineAt(error.flaw.span.start), message: error.message };
  }
}
