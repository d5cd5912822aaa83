import type { ListedRequest } from '../../model/board';
import type { Triage } from '../../record/board';
import type { TriageAnswer } from './answer';
import { summaryLine, type RequestSummary } from './prompt';

/** Characters of requests in one prompt: about 30,000 tokens. */
const MAX_PROMPT_CHARACTERS = 120_000;
/** The least of a request's text that an agent is shown. */
const EXCERPT = 240;
/** Up to this many are read with their threads, and ranked against each other. */
const FINALISTS = 40;
const MAX_ATTENTION = 50;

export interface Ranker {
  /** A request with its thread. */
  read(id: string): Promise<ListedRequest | undefined>;
  redact(text: string): string;
  /** An answer that has been checked against these cards. */
  ask(cards: RequestSummary[], label: string): Promise<TriageAnswer>;
}

/** Keeps the start, which says what is wanted, and the end, which has a thread's latest comments. */
function cut(text: string, length: number): string {
  if (text.length <= length) return text;
  const tail = length > 1000 ? Math.floor(length / 4) : 0;
  return `${text.slice(0, length - tail)} […] ${text.slice(text.length - tail)}`.trimEnd();
}

function shortenToFit(cards: RequestSummary[], ranker: Ranker): RequestSummary[] {
  const share = Math.max(EXCERPT, Math.floor(MAX_PROMPT_CHARACTERS / cards.length) - 200);
  return cards.map((card) => ({
    ...card,
    title: ranker.redact(card.title),
    // Redacted before it is cut, since half a secret is no longer recognised.
    text: cut(ranker.redact(card.text).replace(/\s+/g, ' '), share),
  }));
}

function pages(cards: RequestSummary[]): RequestSummary[][] {
  const sizes = cards.map((card) => summaryLine(card).length + 1);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  // Pages of one size, so that each request competes with as many others.
  const each = total / Math.ceil(total / MAX_PROMPT_CHARACTERS);
  const all: RequestSummary[][] = [];
  let before = 0;
  cards.forEach((card, index) => {
    (all[Math.floor(before / each)] ??= []).push(card);
    before += sizes[index] ?? 0;
  });
  return all;
}

/** A large board is ranked a page at a time, and the best of each page meet in the next round. */
export async function rankInRounds(
  open: ListedRequest[],
  ranker: Ranker,
): Promise<Pick<Triage, 'shortlist' | 'attention'>> {
  const attention = new Map<string, Triage['attention'][number]>();
  const bodies = new Map(open.map(({ id, body }) => [id, body]));

  async function shortlistOf(cards: RequestSummary[], label: string): Promise<Triage['shortlist']> {
    const answer = await ranker.ask(cards, label);
    const card = (id: string): RequestSummary => cards.find((each) => each.id === id) as RequestSummary;
    for (const { id, reason } of answer.attention) attention.set(id, { id, title: card(id).title, reason });
    return answer.shortlist
      .sort((one, other) => other.score - one.score)
      .map((entry, index) => ({
        ...entry,
        rank: index + 1,
        title: card(entry.id).title,
        duplicates: [...entry.duplicates, ...[entry.id, ...entry.duplicates].flatMap((id) => card(id).duplicates)],
      }));
  }

  // By title, so that requests in the same words share a page.
  let cards: RequestSummary[] = open
    .map(({ id, title, votes, body }) => ({ id, title, votes, duplicates: [], text: body }))
    .sort((one, other) => one.title.localeCompare(other.title));
  for (let round = 1; cards.length > FINALISTS; round++) {
    const all = pages(shortenToFit(cards, ranker));
    cards = [];
    for (const [index, page] of all.entries()) {
      const best = await shortlistOf(page, `round ${round}, page ${index + 1} of ${all.length}`);
      cards.push(
        ...best.map(({ id, title, votes, duplicates }) => ({
          id,
          title,
          votes,
          duplicates,
          text: bodies.get(id) ?? '',
        })),
      );
    }
  }
  for (const card of cards) card.text = (await ranker.read(card.id))?.body || card.text;
  const shortlist = cards.length > 0 ? await shortlistOf(shortenToFit(cards, ranker), 'the shortlist') : [];
  return { shortlist, attention: [...attention.values()].slice(0, MAX_ATTENTION) };
}
