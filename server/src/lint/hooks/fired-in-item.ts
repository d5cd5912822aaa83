import type { Span } from '../../model/span';
import type { AcceptanceItem } from '../../model/acceptance';
import { JS_FIRING, PHP_FIRING } from './call';

const FIRING = `(?:${PHP_FIRING.source}|${JS_FIRING.source})`;
const NAME = '`[\\w./{}$-]+`';
const HOOK = `(?:the |a |an )?(?:${NAME} (?:hook|action|filter)|(?:hook|action|filter) ${NAME}|(?:\\w+ )?hook\\b)`;
const VERB =
  '(?:fir(?:e|ing)|trigger(?:ing)?|invok(?:e|ing)|call(?:ing)?|run(?:ning)?|simulat(?:e|ing)|apply(?:ing)?|dispatch(?:ing)?)';
/** Where an order or a gerund has no subject of its own, whoever checks is the one who acts. */
const NO_SUBJECT = `(?<=(?:^|[,.;:] |\\b(?:by|after|on|then|manually|directly|we|I|you) )[*_]{0,2})`;

const BY_HAND = new RegExp(
  [
    `\\b${FIRING}\\b`,
    `${NO_SUBJECT}(?:${VERB} ${HOOK}|fir(?:e|ing) ${NAME})`,
    `\\b(?:check|test|script) (?:fires|triggers|applies|runs|calls) ${HOOK}`,
    `\\b(?:fired|triggered|applied) (?:by hand|manually|directly)(?<=(?:hook|action|filter|\`).{0,40})`,
  ].join('|'),
  'gi',
);
/** The item rules it out, or says that the product does it. */
const NOT_THE_CHECK =
  /(?:\b(?:no|not|never|without|instead of|rather than)|n['’]t)\b[^,.;:]{0,40}$|\b(?:plugin|host|class|feature|code|WordPress|core|theme|table|form|page|it)(?:['’]s(?: own)?| (?:\w+ )?(?:calls|runs|fires|reaches|uses|passes [^,.;]{0,30} through)) (?:the |its )?`?$/i;

/** The words with which an acceptance item asks for a hook to be fired by hand. */
export function hookFiredBy({ text, span }: AcceptanceItem): Span | undefined {
  const words = text.replace(/\s/g, ' ');
  const found = [...words.matchAll(BY_HAND)].find(
    ({ index }) => !NOT_THE_CHECK.test(words.slice(Math.max(0, index - 80), index)),
  );
  return found && { start: span.start + found.index, end: span.start + found.index + found[0].length };
}
