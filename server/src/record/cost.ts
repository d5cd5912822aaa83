import type { Usage } from './events';

type Turn = { usage: Usage };

function total(turns: readonly Turn[], key: keyof Usage): number {
  return turns.reduce((sum, { usage }) => sum + (usage[key] ?? 0), 0);
}

/** The costs that runtimes reported. */
export function spentUsd(turns: readonly Turn[]): number {
  return total(turns, 'usd');
}

/** A cost that nobody reported is unknown, never 0. */
export function describeUsd(turns: readonly Turn[]): string {
  const priced = turns.filter(({ usage }) => usage.usd !== undefined).length;
  const usd = spentUsd(turns);
  const amount = usd > 0 && usd < 0.01 ? 'under $0.01' : `$${usd.toFixed(2)}`;
  const rest = priced < turns.length ? `, cost unknown for ${turns.length - priced} of ${turns.length} turns` : '';
  return priced === 0 ? 'cost unknown' : amount + rest;
}

/** Tokens, where any were reported, and dollars. */
export function describeCost(turns: readonly Turn[]): string {
  const cost = describeUsd(turns);
  const [input, output] = [total(turns, 'inputTokens'), total(turns, 'outputTokens')];
  if (input + output === 0) return cost;
  return `${input.toLocaleString('en')} tokens in, ${output.toLocaleString('en')} out; ${cost}`;
}
