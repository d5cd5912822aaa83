import type { Block } from './markdown';

const KINDS = String.raw`limit(?:ation)?s?|caveats?|gaps?|risks?|trade-?offs?|drawbacks?|shortcomings?|restrictions?|exclusions?|non-?goals?|(?:known|open) (?:issues?|questions?|problems?)|out[ -]of[ -]scope|not (?:in scope|covered|included|supported|handled|done)|(?:what )?(?:this|it) (?:does not|doesn['’]t|will not|won['’]t) (?:do|cover)`;
const QUALIFIER = String.raw`(?:known|open|its|the|some|other|remaining|accepted|current|deliberate|main|design|one|two|three|four|and|assumptions|notes|scope|&)`;
/** "Known limits", "2. Risks and limitations (v1)"; not "Rate limit" or "Limit the uploads". */
const LABEL = new RegExp(
  String.raw`^[^\p{L}]*(?:${QUALIFIER},? ){0,4}(?:${KINDS})(?:(?:,| and| &| ?/| of| for| to| in| that| ?[(—–])[^:]{0,60}| (?:are|apply|remain))?[^\p{L}]*$`,
  'iu',
);
/** A sentence that states a limit with no label: "One limitation is that…", "Feeds are out of scope." */
const STATES_LIMIT =
  /\b(?:limitations?|caveats?|known (?:limits?|issues?|gaps?)|(?:one|another|a second) limit|out of scope|not (?:be )?(?:covered|supported|handled))\b/i;
/** A line or a sentence that starts with a short label: `**Limits:**`, `Known limits —`, `**Limits.**`, or a label alone. */
const LEAD_IN = /(?<=^|[.!?;] +)[ \t>*_]*([^\n:.]{3,80}?)(?:[*_]*:[*_]*|\.[*_]+|[*_]* [—–-] |[*_.]*$)/gm;

/** The limits that a spec states, and the rest of its Design. */
export function readDesign(blocks: readonly Block[]): { design: Block[]; limits: string[] } {
  const design: Block[] = [];
  const limits: string[] = [];
  const title = blocks.find(({ kind }) => kind === 'heading');
  const hasTitle =
    title !== undefined &&
    !/^##/.test(title.raw) &&
    !LABEL.test(title.headings[0] ?? '') &&
    !/^design$/i.test(title.headings[0] ?? '');
  /** The lead-in whose list is being read, and the first block of that list. */
  let open: { leadIn: Block; first: Block } | undefined;
  for (const block of blocks) {
    const headings = block.headings.filter(
      (heading, index) => !(hasTitle && index === 0 && heading === title.headings[0]),
    );
    if (open && !belongsTo(block, open)) open = undefined;
    if (block.kind === 'heading') continue;
    const isDesign = headings.some((heading) => /^[^\p{L}]*design/iu.test(heading));
    const leadIn = leadInOf(block);
    if (leadIn) {
      if (isDesign && leadIn.before !== '') design.push({ ...block, raw: leadIn.before });
      limits.push(...textsOf({ ...block, raw: leadIn.after }));
      const { next } = block;
      const isListed = next && (leadIn.after === '' || next.depth > block.depth);
      open = isListed ? { leadIn: block, first: next } : open;
    } else if (open || headings.some((heading) => LABEL.test(heading)) || isLimitRow(block))
      limits.push(...textsOf(block));
    else if (
      STATES_LIMIT.test(block.raw) &&
      !headings.some((heading) => /acceptance/i.test(heading) && block.kind === 'item')
    ) {
      limits.push(...textsOf(block));
      if (block.next && /:[*_]*$/.test(block.raw)) open = { leadIn: block, first: block.next };
    } else if (isDesign) design.push(block);
  }
  return { design, limits };
}

/** A block's text before its label, and after it. */
function leadInOf({ raw, kind }: Block): { before: string; after: string } | undefined {
  if (kind === 'row') return undefined;
  const found = [...raw.matchAll(LEAD_IN)].find(([, label = '']) => LABEL.test(label));
  if (!found) return undefined;
  const after = raw.slice(found.index + found[0].length).trim();
  // "Out of scope for now are feeds." is a whole statement, which a label may resemble.
  const isSentence = after === '' && /\.$/.test(found[0]) && (found[1] ?? '').split(' ').length > 3;
  return { before: raw.slice(0, found.index).trim(), after: isSentence ? found[0].trim() : after };
}

/** Whether a block is still among those that a lead-in announced. */
function belongsTo(block: Block, { leadIn, first }: { leadIn: Block; first: Block }): boolean {
  if (block.kind === 'heading') return false;
  if (first.depth > leadIn.depth) return block.depth > leadIn.depth;
  // A lead-in right under a bullet is part of that bullet to Markdown, and its limits are the bullets that follow.
  if (first.kind === 'item') return block.depth >= first.depth;
  if (first.kind === 'row') return block.kind === 'row';
  return block === first || !/^(?:\*\*|__)|:$/.test(block.raw);
}

const cellsOf = (row: string): string[] =>
  row
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim())
    .filter(Boolean);

function isLimitRow({ kind, header = '', raw }: Block): boolean {
  return kind === 'row' && [...cellsOf(header), cellsOf(raw)[0] ?? ''].some((cell) => LABEL.test(cell));
}

function textsOf({ kind, raw, code }: Block): string[] {
  const own = kind === 'row' ? cellsOf(raw).join(': ') : raw.replace(/^[ \t]*> ?/gm, '');
  const fenced = code.map((block) => block.raw.replace(/^\s*(?:```|~~~).*$/gm, '').trim());
  // Markdown knows no `•` bullet, so such a list is one paragraph.
  return [...own.split(/^\s*[•–▪◦] +/m), ...fenced]
    .map((text) => text.trim())
    .filter((text) => text !== '' && !/^(?:none|n\/a)\W*$/i.test(text));
}
