import type { Block } from '../../model/markdown';
import { once } from '../../system/once';
import type { Page } from '../rule';
import { readSentence, type Mood } from './sentence';
import { isUnderAcceptance, isUnderDesign, subjectOf } from './sections';
import { sentencesOf } from './words';

/** "The class must:", "**Options**" */
const LEAD_IN = /:[*_]*$|^\*\*[^*]+\*\*$/;
const LONGEST_BARE_LEAD_IN = 20;

const leadsIn = ({ raw }: Block): boolean => raw.length <= LONGEST_BARE_LEAD_IN || LEAD_IN.test(raw);

const introducesOptions = (block: Block): boolean =>
  (block.kind === 'heading' || leadsIn(block)) && /\b(?:options|choices|alternatives)\b/i.test(block.raw.slice(-80));

const isOpenTask = ({ raw, span }: Block, text: string): boolean =>
  raw.startsWith('[ ]') || /\[ \]\s+$/.test(text.slice(Math.max(0, span.start - 8), span.start));

/** The mood that a lead-in, such as "The new class must:" or "**Options**", gives to the list under it. */
function moodAfter(block: Block, mood: Mood): Mood | undefined {
  if (!leadsIn(block)) return undefined;
  const last = sentencesOf(block.raw).at(-1) ?? [];
  const words = last.map(({ text }) => text).join(' ');
  const subject = last.length <= 3 ? subjectOf(words) : undefined;
  if (subject) return subject === 'plans' ? 'intent' : 'fact';
  if (last.length <= 2 && !/^(?:never|do|avoid|verify|ensure)\b/.test(words)) return undefined;
  const own = readSentence(last, { mood, isAgentFile: false }).mood;
  return own === 'fact' && !LEAD_IN.test(block.raw) ? undefined : own;
}

export const isEscalation = ({ blocks }: Pick<Page, 'blocks'>): boolean =>
  blocks.some(({ raw }) => /^[*_#\s]{0,8}ESCALATE\b/m.test(raw));

/**
 * The blocks that may hold a claim, each with the mood that its place on the page gives it, which is read only when wanted.
 * `ofPlans` is the mood in a section about work to come.
 */
export function blockMoods({ blocks, text }: Page, ofPlans: Mood = 'intent'): [Block, () => Mood][] {
  const escalation = isEscalation({ blocks });
  // Where nothing introduces an escalation's options, its list is those options.
  const listsOptions = escalation && !blocks.some(introducesOptions);
  const titled = blocks[0]?.raw.startsWith('# ') ?? false;
  const settings: [Block, () => Mood][] = [];
  let subjects: ReturnType<typeof subjectOf>[] = [];
  let exempt = false;
  /** By depth: the mood that the last block there passes to the items under it. */
  let leads: (() => Mood | undefined)[] = [];
  for (const block of blocks) {
    if (block.kind === 'heading') {
      subjects = block.headings.slice(titled ? 1 : 0).map(subjectOf);
      exempt = isUnderDesign(block) || isUnderAcceptance(block);
      leads = [];
    }
    if (block.kind === 'heading' || block.quoted || exempt) continue;
    const planned = !subjects.includes('findings') && (subjects.includes('plans') || (listsOptions && block.depth > 0));
    const lead = leads[block.depth - 1];
    const inherited = (): Mood | undefined => (isOpenTask(block, text) ? 'intent' : lead?.());
    const mood = (): Mood => inherited() ?? (planned ? ofPlans : 'fact');
    leads = leads.slice(0, block.depth);
    leads[block.depth] = once(() =>
      escalation && introducesOptions(block) ? 'intent' : (moodAfter(block, mood()) ?? inherited()),
    );
    settings.push([block, mood]);
  }
  return settings;
}
