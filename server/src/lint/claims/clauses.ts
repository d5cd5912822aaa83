import type { Span } from '../../model/span';
import type { Word } from './words';

/**
 * How a clause is joined to the one before. A `reason` states a fact whatever surrounds it; a `break` starts a new statement;
 * a `condition` and a `purpose` state nothing; an `aside` and a `sequel` go on in the same mood.
 */
type Link = 'break' | 'reason' | 'condition' | 'purpose' | 'aside' | 'sequel';

export interface Clause extends Span {
  link: Link;
  /** The word or mark that opens it, if any. */
  opener: string;
  /** Its words after the opener, joined by spaces. */
  text: string;
}

const OPENERS: [Link, string][] = [
  ['reason', 'because,since,although,though,whereas,given that,now that,seeing that,note that,even though'],
  ['reason', 'remember that,be aware that,keep in mind that,bear in mind that,beware that,notice that'],
  ['condition', 'if,unless,when,whenever,whether,until,in case,as long as,so long as,provided that,providing,assuming'],
  [
    'condition',
    'in the event,in cases where,any time,every time,each time,supposing,wherever,as soon as,eg,for example,such as',
  ],
  ['purpose', 'so that,in order,to ensure,to make sure,to confirm,to verify,to prove,to check,to guarantee,such that'],
  ['purpose', 'ensuring,making sure,otherwise,lest,→'],
  ['break', ';,:,—,–,-,--'],
  ['aside', '('],
  ['sequel', '),but,so,then'],
];
const LINKS = new Map(OPENERS.flatMap(([link, list]) => list.split(',').map((opener) => [opener, link] as const)));
/** These open a clause only at the start or after a comma; elsewhere they are prepositions or join nouns. */
const AFTER_PAUSE = new Map<string, Link>([
  ['as', 'reason'],
  ['while', 'sequel'],
  ['once', 'condition'],
  ['where', 'condition'],
  ['should', 'condition'],
  ['provided', 'condition'],
  ['and', 'sequel'],
  ['or', 'sequel'],
  ['yet', 'sequel'],
]);
/** After "and", these start a clause: "and nothing reads it". */
const NEW_SUBJECT = /^(?:there|nothing|none|nobody|it|we|i|they|never|does|do|is|are|has|will|must|should)$/;
/** "Fails to check" and "no way to verify" name what is absent, and give no purpose. */
const TAKES_INFINITIVE =
  /^(?:fail(?:s|ed)|unable|impossible|forgets|neglects|yet|way|bothers?|attempts?|tries|nothing)$/;
/** In "It is done once nothing calls it", "once" means "when". */
const ONCE_AS_WHEN = /^once (?:no|nothing|none|there|all|every|we|it|the)\b/;
/** Most words open nothing, and one look here says so. */
const FIRST_WORDS = new Set(
  [...LINKS.keys(), ...AFTER_PAUSE.keys(), ',', 'had', 'were'].map((opener) => opener.split(' ')[0]),
);

function openerAt(texts: string[], at: number, paused: boolean): [Link, string] | undefined {
  if (!FIRST_WORDS.has(texts[at])) return undefined;
  const [word = '', next = ''] = texts.slice(at, at + 2);
  if (/^(?:so far|as of|as far|as it stands|as things|as well|but one)\b/.test(texts.slice(at, at + 3).join(' ')))
    return undefined;
  if (word === 'to' && TAKES_INFINITIVE.test(texts[at - 1] ?? '')) return undefined;
  if (ONCE_AS_WHEN.test(`${word} ${next}`) && texts[at - 1] !== 'never') return ['condition', word];
  if (paused && /^(?:had|were) (?:there|we|it|the|this)$/.test(`${word} ${next}`)) return ['condition', word];
  for (let length = 4; length > 0; length--) {
    const opener = texts.slice(at, at + length).join(' ');
    const link = LINKS.get(opener);
    if (link) return [link, opener];
  }
  if (word === ',') return ['sequel', word];
  if (word === 'and' && NEW_SUBJECT.test(next)) return ['sequel', word];
  if (word === 'should' && /^(?:not|never|be|only|have)$/.test(next)) return undefined;
  const link = paused ? AFTER_PAUSE.get(word) : undefined;
  return link && [link, word];
}

export function clausesOf(sentence: Word[]): Clause[] {
  const words = sentence.filter(({ text }) => !/^[.!?]/.test(text));
  const texts = words.map(({ text }) => text);
  const clauses: Clause[] = [];
  let [link, opener]: [Link, string] = ['break', ''];
  let from = 0;
  const close = (to: number): void => {
    const [start, end] = [words[from]?.start ?? 0, words[to - 1]?.end ?? 0];
    if (to > from) clauses.push({ link, opener, text: texts.slice(from, to).join(' '), start, end });
  };
  for (let at = 0; at < words.length; at++) {
    const found = openerAt(texts, at, at === from);
    if (!found) continue;
    close(at);
    // Of two openers in a row, as in "; but" or ", because", the one that is not a `sequel` counts.
    if (at > from || found[0] !== 'sequel' || link === 'sequel' || found[1] === 'so') [link, opener] = found;
    from = at + found[1].split(' ').length;
    at = from - 1;
  }
  close(words.length);
  return clauses;
}
