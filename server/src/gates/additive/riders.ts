import { isGroup, tokensIn, type Part, type Unit } from './syntax';
import type { Token } from './tokens';

const LOGS = /^(console \.|print \(|error_log \(|log(ger|ging)? \.)/;

/**
 * The tokens in which a statement must name the new code: what it does, without the condition that it does it under.
 * Else `if (Feature::on()) $limit = 0;` and `console.log('feature')` would count as registrations.
 */
export function effectOf({ parts, key }: Unit): Token[] {
  if (LOGS.test(key)) return tokensIn(parts).filter(({ kind }) => kind !== 'string');
  if (parts[0]?.text === 'if') return tokensIn(bodyOf(parts));
  if (parts.some(({ text }) => text === '=')) return tokensIn(parts);
  return tokensIn(parts.slice(parts.findLastIndex(({ text }) => /^(&&|\|\||and|or)$/.test(text)) + 1));
}

/** What follows the condition of an `if`: its block, its colon in Python, or else its brackets. */
function bodyOf(parts: readonly Part[]): Part[] {
  const block = parts.findIndex((part) => isGroup(part) && part.kind === 'block');
  const start = [block, parts.findIndex(({ text }) => text === ':')].find((index) => index > 0);
  return parts.slice(parts[1]?.text === '(' ? 2 : (start ?? 1));
}
