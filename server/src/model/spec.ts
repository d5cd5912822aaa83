import { z } from 'zod';
import { parseFrontMatter } from './front-matter';
import { parseBlocks } from './markdown';
import type { Flaw, Span } from './span';
import { lowerKeys } from './yaml';

export interface AcceptanceItem {
  number: number;
  text: string;
  kind: 'ordinary' | 'unchanged' | 'manual';
  span: Span;
}

export interface Spec {
  request?: string;
  base?: string;
  blastRadius: string;
  title?: string;
  files: { new: string[]; register: string[]; edit: string[] };
  acceptance: AcceptanceItem[];
}

const paths = z.array(z.string()).default([]);
const head = z.preprocess(
  lowerKeys,
  z.object({
    request: z.string().optional(),
    base: z.string().optional(),
    blast_radius: z.string(),
    files: z.preprocess(lowerKeys, z.object({ new: paths, register: paths, edit: paths })),
  }),
);

/** There is a spec whenever its front matter can be read; flaws may stand beside it. */
export function parseSpec(
  text: string,
  front = parseFrontMatter(text),
  blocks = parseBlocks(text, front.bodyStart),
): { spec?: Spec; flaws: Flaw[] } {
  const result = head.safeParse(front.data);
  if (!result.success)
    return { flaws: result.error.issues.map(({ path, message }) => ({ span: front.spanOf(path), message })) };
  const acceptance = blocks
    .filter(
      ({ kind, depth, headings }) =>
        kind === 'item' && depth === 1 && headings.some((title) => /^acceptance/i.test(title)),
    )
    .map(({ raw, span }, index): AcceptanceItem => {
      const mark = /\((unchanged|manual)\)/i.exec(raw)?.[1]?.toLowerCase() as 'unchanged' | 'manual' | undefined;
      return { number: index + 1, text: raw, kind: mark ?? 'ordinary', span };
    });
  const { blast_radius: blastRadius, ...rest } = result.data;
  const title = blocks.find(({ kind }) => kind === 'heading')?.headings[0];
  return { spec: { ...rest, blastRadius, title, acceptance }, flaws: front.flaws };
}
