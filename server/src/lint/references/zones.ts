import type { Block } from '../../model/markdown';
import { isUnderAcceptance, isUnderDesign, subjectOf, tellsOfToday } from '../claims/sections';
import type { Page } from '../rule';

/**
 * What a part of a page is about: the code as it is, the work to do, the code once that is done, or something else,
 * such as an example or a library.
 */
export type Zone = 'today' | 'steps' | 'outcome' | 'elsewhere';

const TODAY =
  /^(?:(?:key|detailed|main|code|codebase|relevant|related) )?(?:findings?|current|existing|discoveries|references?|what (?:exists|we have)|as.is|before|context|research)\b/;
const OUTCOME =
  /^(?:(?:the|key|high.level) )?(?:desired|expected|success|goals?|end state|after|target|proposed|proposal|recommend\w*|suggest\w*|future|fix|solution|improvements?|migration|options?|alternatives?|new|deliverables?|outputs?|produces|(?:files?|tests?|components?) to (?:create|add|write))\b|\b(?:to (?:be )?(?:created?|add(?:ed)?|build)|needed|recommendations?|criteria|migration(?: map)?$)\b/;
const ELSEWHERE =
  /\b(?:examples?(?! app)|external|third.party|upstream|prior art|sources|pitfalls?|anti.patterns?|state of the art)\b/;
/** The parts of a proposal that describe what it proposes. */
const DESCRIBES =
  /^(?:architecture|components?|data (?:flow|model)|(?:file|project|directory) structure|interfaces?|api|testing|tests)\b/;
const RESEARCH = /research|analysis|audit|investigation|concerns|codebase/i;
const PROPOSAL = /\b(?:plan|design|spec|specification|proposal|rfc|prd|roadmap|tasks?|todo)\b/i;
/** `**Fix approach:**` or `Current state:` at the start of a block. */
const LABEL = /^[*_]{0,2}([A-Za-z][A-Za-z' -]{1,40}?)[*_]{0,2}(?::|[*_]{2}$)/;

/** `Today` in the first row `| Area | Today |`. */
const SECOND_OF_TWO = /^\|?[^|]+\|([^|]+)\|?\s*$/;

function zoneOfTitle(title: string): Zone | undefined {
  const words = title
    .slice(0, 200)
    .toLowerCase()
    .replace(/[*_`]/g, '')
    .replace(/^[^a-z]+/, '');
  if (ELSEWHERE.test(words)) return 'elsewhere';
  if (OUTCOME.test(words)) return 'outcome';
  const subject = subjectOf(title);
  if (subject === 'findings' || TODAY.test(words)) return 'today';
  return subject && 'steps';
}

function isProposal({ blocks, path, kind }: Page): boolean {
  const title = blocks[0]?.kind === 'heading' ? blocks[0].raw : '';
  if (kind === 'spec') return true;
  if (RESEARCH.test(title) || RESEARCH.test(path)) return false;
  const sections = blocks.slice(1).filter((block) => block.kind === 'heading');
  if (sections.length === 0) return blocks.length > 20;
  return (
    PROPOSAL.test(`${title} ${path.replace(/s\//g, ' ')}`) || sections.some(({ raw }) => zoneOfTitle(raw) === 'steps')
  );
}

function zoneOfSection(block: Block, titles: string[], proposes: boolean): Zone {
  if (isUnderDesign(block) || isUnderAcceptance(block)) return 'outcome';
  const zones = titles.map(zoneOfTitle).filter((zone) => zone !== undefined);
  // A later step's "Current code" may be what an earlier step wrote, so the outer heading counts too.
  const zone = zones.includes('outcome') && zones.at(-1) !== 'today' ? 'outcome' : zones.at(-1);
  if (zone || !proposes) return zone ?? 'today';
  return titles.some((title) => DESCRIBES.test(title.toLowerCase().replace(/^[^a-z]+/, ''))) ? 'outcome' : 'steps';
}

/** A label, or a line that ends in a colon, holds for its own block and for the list under it. */
export function zonesOf(page: Page): Map<Block, Zone> {
  const { blocks } = page;
  const proposes = isProposal(page);
  const titles = blocks[0]?.raw.startsWith('# ') ? 1 : 0;
  const zones = new Map<Block, Zone>();
  let section: Zone = proposes ? 'steps' : 'today';
  let leads: (Zone | undefined)[] = [];
  for (const block of blocks) {
    if (block.kind === 'heading') {
      section = zoneOfSection(block, block.headings.slice(titles), proposes);
      leads = [];
    }
    const label = LABEL.exec(block.raw)?.[1];
    const column = SECOND_OF_TWO.exec(block.header ?? '')?.[1] ?? '';
    const isTask = /\[ \]\s+$/.test(page.text.slice(Math.max(0, block.span.start - 6), block.span.start));
    const own = (label ? zoneOfTitle(label) : undefined) ?? (isTask && section === 'today' ? 'steps' : undefined);
    leads = leads.slice(0, block.depth);
    const zone = (leads[block.depth] = own ?? leads.findLast(Boolean));
    zones.set(block, section === 'steps' && tellsOfToday(column) ? 'today' : (zone ?? section));
  }
  return zones;
}
