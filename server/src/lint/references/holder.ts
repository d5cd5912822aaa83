// The file or class that a page puts a name in. The words between the two decide how firmly.

import { fileAbove, fileInRow } from './layout';
import type { Mention } from './mentions';
import type { Reading } from './reading';

export interface Holder {
  file: Mention;
  /** `concerns` is any looser tie, as in "`a.js` ranks them with `score()`". It may hold through other code. */
  relation: 'defines' | 'calls' | 'holds' | 'concerns';
}

const NOUN = String.raw`(?:function|method|class|helper|hook|filter|action|constant|type|interface|component|test|enum|union|alias|schema|struct|trait|variable|field|property|case)(?:e?s)?`;
const NAMES = '(?:NAME|TITLE)';
/** From a name to the next file, past the other names of its list. Of several files, it is unclear which is meant. */
const TO_FILE = new RegExp(
  String.raw`^(?:,? (?:and )?${NAMES})*(?<link>[^A-Z]{1,80})PATH(?!,? (?:and|or) PATH|, PATH)`,
);
const FROM_FILE = new RegExp(
  String.raw`(?<!PATH(?:,|,? and|,? or) )PATH(?<link>[^A-Z]{0,80})(?:${NAMES}(?:, |,? and ))*$`,
);
/** These start another statement, or compare two things. */
const PARTS_THEM =
  /[;|]|\b(?:and|or|but|while|whereas|so|because|since|when|until|before|after|than|like|as(?! an? )|same|similar|identical|mirrors?|match(?:es)?|follows?)\b/;
/** What comes right before a file that is given as a place. */
const LEADS_TO_PLACE = /\b(?:in|from|at|inside|within|of|to|by)(?: the)?(?: file)? $|\((?:see )?$|^\)?(?::| [—–→-]) $/;

const FILLER = /\b(?:already|currently|today|still|also|only|both|all|and (?:its|the other|related) [a-z]+(?= are )) /g;
const DEFINED = 'defined|declared|implemented|lives?|resides?|sits?|located|exported';
type Links = [Holder['relation'], RegExp][];
/** The words from a name to its file. */
const LINKS_TO_FILE: Links = [
  [
    'defines',
    new RegExp(
      String.raw`\b(?:${DEFINED}) (?:in|from|at|inside|within|by) |\b(?:is|,) an? (?:[a-z]+ )?${NOUN} (?:in|of) $`,
    ),
  ],
  ['calls', /^(?: [a-z]+)?,? \(?(?:which )?(?:(?:is|are) )?(?:[a-z]+ly )?(?:called|invoked) [a-z]+ $/],
  [
    'holds',
    new RegExp(
      String.raw`^(?:(?: [a-z]+)? ${NOUN})?,? ?\(?(?:which )?(?:(?:is|are|can be) )?(?:(?:used|fired|applied|registered|found|set|read|comes?|imported|provided|exists?) [a-z]+ |(?:in|from|at|inside|within|part of|belongs to|see) |[:—–→-] )?(?:the )?(?:file )?$`,
    ),
  ],
];
const linkFromFile = (verbs: string): RegExp =>
  new RegExp(
    String.raw`^(?: (?:is the )?(?:file|module|class))?(?:[,:]| [—–→-])? (?:that |which )?(?:${verbs})(?: an?| the)?(?:(?: [a-z]+)? ${NOUN}(?: named| called)?)?:? $`,
  );
/** The words from a file to its name. */
const LINKS_FROM_FILE: Links = [
  ['defines', linkFromFile('defines|declares|implements|exports')],
  ['calls', linkFromFile('calls|invokes')],
  ['holds', linkFromFile('contains|has|holds|provides|exposes|uses|imports|fires|applies|registers|owns|includes')],
  ['holds', new RegExp(String.raw`^(?:'s | \(|\)?: | [—–→-] |, ${NOUN} )?$`)],
];

function relationOf(link: string, links: Links): Holder['relation'] | undefined {
  const bare = link.replace(FILLER, '');
  if (PARTS_THEM.test(bare)) return undefined;
  return links.find(([, pattern]) => pattern.test(bare))?.[0] ?? 'concerns';
}

/** "the definition of NAME is in PATH" or "NAME in PATH, where it is defined". */
const SPEAKS_OF_DEFINITION = /\b(?:definition|declaration) of (?:the )?NAME|PATH, where it is (?:defined|declared)/;

function fileAfter({ after, sentence }: Mention, file: Mention | undefined): Holder | undefined {
  const { 0: passed = '', groups: { link = '' } = {} } = TO_FILE.exec(after) ?? {};
  // "NAME, which PATH exports" says what "PATH exports NAME" does.
  const verb = /\b(?:which|that|something) $/.test(link) && /^ [a-z]+(?=[.,;]|$)/.exec(after.slice(passed.length))?.[0];
  const turned = verb && relationOf(`${verb} `, LINKS_FROM_FILE);
  if (file && turned && turned !== 'concerns') return { file, relation: turned };
  const relation = LEADS_TO_PLACE.test(link) ? relationOf(link, LINKS_TO_FILE) : undefined;
  return file && relation && { file, relation: SPEAKS_OF_DEFINITION.test(sentence.words) ? 'defines' : relation };
}

function fileBefore({ before }: Mention, file: Mention | undefined): Holder | undefined {
  const link = FROM_FILE.exec(before)?.groups?.link;
  if (!file || link === undefined) return undefined;
  if (/^(?:in|inside|within) PATH, (?:the )?(?:[a-z]+ )?$/.test(before)) return { file, relation: 'holds' };
  const relation = relationOf(link, LINKS_FROM_FILE);
  // After a comma, a new subject may have begun.
  return !relation || (relation === 'concerns' && /,(?! which | in )/.test(link)) ? undefined : { file, relation };
}

/** "NAME - sorts the rows" or "Function: NAME", under the name of a file. */
const OPENS_ENTRY = new RegExp(String.raw`^(?:${NOUN}: (?:NAME, )*)?$`);

function holderByLayout(name: Mention, reading: Reading): Holder | undefined {
  const { before, text, sentence } = name;
  const { block } = sentence;
  if (reading.zoneOf(block) !== 'today') return undefined;
  const row = fileInRow(name);
  if (row) return { file: row.file, relation: row.defines ? 'defines' : 'holds' };
  const isEntry = OPENS_ENTRY.test(before) && (before !== '' || (block.kind === 'item' && text.endsWith(')')));
  const file = isEntry && !/PATH|CITATION/.test(sentence.words) && fileAbove(sentence, block, reading);
  return file ? { file, relation: 'holds' } : undefined;
}

function holderInSentence(name: Mention): Holder | undefined {
  const { mentions, words } = name.sentence;
  if (!words.includes('PATH')) return undefined;
  const at = mentions.indexOf(name);
  const isPath = ({ kind }: Mention): boolean => kind === 'path';
  const holders = [
    fileAfter(name, mentions.slice(at, at + 40).find(isPath)),
    fileBefore(name, mentions.slice(Math.max(0, at - 40), at).findLast(isPath)),
  ].filter((one) => one && !one.file.text.endsWith('/'));
  const isOnlyFile = words.match(/PATH|CITATION/g)?.length === 1;
  return holders.find((one) => isOnlyFile || one?.relation !== 'concerns');
}

export const holderOf = (name: Mention, reading: Reading): Holder | undefined =>
  holderInSentence(name) ?? holderByLayout(name, reading);

/** Before the name: "NAME class has a method called " or "NAME's ". After it: " method of the NAME". */
const CLASS_BEFORE =
  /NAME(?:(?: class| struct)? (?:already |also |currently )?(?:has|defines|provides|exposes|offers|implements)(?: an?| the)?(?: [a-z]+)??(?: methods?(?: called| named)?)?|'s|(?<=^NAME)(?: [a-z]+){1,8} its) (?<others>(?:NAME(?:, |,? and ))*)$/;
const CLASS_AFTER =
  /^(?: is an?(?: [a-z]+)?)? method (?:of|on|in) (?:the )?(?:class )?NAME|^ is (?:defined|declared) on (?:the )?NAME/;

/** The class that a sentence says has this method. */
export function classOf(method: Mention): string | undefined {
  const { text, before, after, sentence } = method;
  if (!text.endsWith(')') && !/\bmethods?\b/.test(before.slice(-20) + after.slice(0, 20))) return undefined;
  const others = CLASS_BEFORE.exec(before)?.groups?.others;
  const step = CLASS_AFTER.test(after) ? 1 : -(others?.split('NAME').length ?? 0);
  const named = step === 0 ? undefined : sentence.mentions[sentence.mentions.indexOf(method) + step]?.text;
  return named && /^[A-Z]\w+$/.test(named) ? named : undefined;
}
