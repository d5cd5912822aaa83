import { ANY } from '../hooks/call';
import { firingsOf, type HookFiring } from '../hooks/catalogue';
import { hookMentionsIn, type HookMention } from '../hooks/mentions';
import type { Context, Fix, Page, Problem, Rule } from '../rule';

const DESCRIBED = {
  action: 'an action, not a filter: what a callback returns is ignored',
  filter: 'a filter, not an action: a callback must return the value',
};

async function firingsInCodeAndReferences(name: string, { code, references }: Context): Promise<HookFiring[]> {
  const own = code ? await firingsOf(name, code) : [];
  const outside = [...references].map(async ([reference, tree]) =>
    (await firingsOf(name, tree)).map((firing) => ({ ...firing, path: `@${reference}/${firing.path}` })),
  );
  return [...own, ...(await Promise.all(outside)).flat()];
}

/** A quick fix for the word "action" or "filter" in prose. A quoted call gets none, since its callback must change too. */
function rename({ kindSpan }: HookMention, { kind }: HookFiring, { text }: Page): Fix[] {
  const word = text.slice(kindSpan.start, kindSpan.end);
  if (!/^(?:action|filter)$/i.test(word)) return [];
  const article = /\b(a)n?(\s[*_]*)$/i.exec(text.slice(Math.max(0, kindSpan.start - 8), kindSpan.start));
  const lead = article ? `${article[1]}${kind === 'action' ? 'n' : ''}${article[2]}` : '';
  const noun = /^[A-Z]/.test(word) ? kind.replace(/./, (initial) => initial.toUpperCase()) : kind;
  const span = { start: kindSpan.start - (article?.[0].length ?? 0), end: kindSpan.end };
  return [{ title: `Call it ${kind === 'action' ? 'an' : 'a'} ${kind}`, edits: () => [{ span, text: lead + noun }] }];
}

async function checkMention(mention: HookMention, page: Page, context: Context): Promise<Problem[]> {
  const found = await firingsInCodeAndReferences(mention.name, context);
  const exact = found.filter(({ name }) => name === mention.name);
  const firings = exact.length > 0 ? exact : found;
  const [firing] = firings;
  if (!firing || firings.some(({ kind }) => kind === mention.kind)) return [];
  // A computed name with one fixed word, such as `shop_*`, also fits hooks that are fired elsewhere or are yet to be written.
  const isCertain = exact.length > 0 || (firing.name.replaceAll(ANY, ' ').match(/[a-z\d]+/gi) ?? []).length > 1;
  const source =
    exact.length > 0 ? `${firing.path}:${firing.line}` : `\`${firing.name}\` at ${firing.path}:${firing.line}`;
  return [
    {
      span: mention.nameSpan,
      severity: isCertain ? 'error' : 'warning',
      message: `\`${mention.name}\` is ${DESCRIBED[firing.kind]} (${source}). Correct the text, and any design that rests on it.`,
      fixes: rename(mention, firing, page),
    },
  ];
}

export const wrongHookKind: Rule = {
  name: 'wrong-hook-kind',
  kinds: ['agent', 'spec', 'plan'],
  async check(page, context) {
    if (!context.code) return [];
    const problems: Problem[] = [];
    for (const mention of page.blocks.filter(({ quoted }) => !quoted).flatMap(hookMentionsIn)) {
      context.signal?.throwIfAborted();
      problems.push(...(await checkMention(mention, page, context)));
    }
    return problems;
  },
};
