import { fileAbove, fileInRow } from './layout';
import type { Mention } from './mentions';
import type { Reading } from './reading';

/** The file that a sentence says holds a name, and how. */
export interface Holder {
  file: Mention;
  relation: 'defines' | 'calls' | 'holds';
}

const NOUN = String.raw`(?:(?:helper|utility|static|private|public|async|react|custom|test) )?(?:function|method|class|helper|hook|filter|action|constant|type|interface|component|test|enum|union|alias|schema|struct|trait|variable|field|property|case)(?:e?s)?`;
const DEFINED = 'defined|declared|implemented|lives?|resides?|sits?|located|exported';
const NAMES = '(?:NAME|TITLE)';
/** After the name: " is defined in PATH", " and NAME from PATH" or " (PATH)". */
const FILE_AFTER = new RegExp(
  String.raw`^(?:, (?:the|an?|our) [a-z -]{1,40},(?= is ))?(?:,? (?:and )?${NAMES})*(?: ${NOUN}(?: ${NOUN})?|(?: [a-z]+(?= ${NOUN}))? [a-z]+(?= is (?:defined|declared|exported) )| [a-z]+ ${NOUN}(?= comes from ))?(?:,? \(?(?:which )?(?:(?:is|are|can be) )?(?:(?:already|currently|only|both|all) )?(?:(?<defined>${DEFINED})|(?<called>called|invoked)|used|fired|applied|registered|found|set|read|comes?|imported|provided|exists?)? ?(?:in|from|at|inside|within|part of|belongs to|(?<=(?:exported|provided|called|invoked|used|imported) )by)(?: the)?(?: file)? PATH(?!,? (?:and|or) PATH|, PATH)| \((?:see )?PATH\))`,
);
/** The whole of "NAME — PATH" or "NAME: PATH". */
const FILE_ENDS_ITEM = /^NAME(?::| [—–-]) PATH\.?$/;
/** "the definition of ", before a name. */
const DEFINITION_OF = /\b(?:definition|declaration) of (?:the )?$/;
/** After "The NAME". */
const DEFINED_IN = /^ (?:function|helper|class) in PATH/;
/** After the name: " is a private helper of PATH" or " in PATH, where it is defined". */
const DEFINER_AFTER = new RegExp(
  String.raw`^(?<defined>,? (?:is )?(?:an?|the) (?:[a-z-]+ ){1,3}(?:(?:that|which) (?:is )?)?(?:${DEFINED}) (?:in|from) PATH(?!,? (?:and|or) PATH)|,? (?:is )?an? (?:[a-z]+ )?(?:helper|function|method|class) (?:(?:${DEFINED}) )?(?:in|of) PATH(?!,? (?:and|or) PATH)| in PATH, where it is (?:${DEFINED}))`,
);
/** Before the name: "PATH exports the function ", "PATH's ", "PATH (", "PATH — " or "In PATH, ". */
const FILE_BEFORE = new RegExp(
  String.raw`(?<!PATH(?:,|,? and|,? or) )(?:PATH(?: (?:file|module|class)| is the (?:file|module) that)?(?:(?:[,:]| [—–-])? (?:which |already |currently |also )*(?:(?<defined>defines|declares|implements|exports)|(?<called>calls|invokes)|contains|has|holds|provides|exposes|uses|imports|fires|applies|registers|owns|includes|houses|is home to|is where)|'s)(?: (?:an?|the)(?: (?!no )[a-z]+(?= ${NOUN}))?)?(?: ${NOUN}(?: named| called)?)?:? |PATH(?: \((?=$))?|^PATH(?::| [—–→-]) (?=$)|^PATH(?::| [—–-]) [a-z ]{1,30} \(|^PATH [a-z ]{1,40} its |PATH, ${NOUN} |\b(?:in|inside) PATH(?:, in| by) (?:the )?|^(?:in|inside|within) PATH, (?:the )?(?:${NOUN} )?)(?:${NAMES}(?:, |,? and ))*$`,
);

function relationOf({ groups }: RegExpExecArray): Holder['relation'] {
  return groups?.defined ? 'defines' : groups?.called ? 'calls' : 'holds';
}

/** Before the name: "NAME class has a " or "NAME's ". After it: " method of the NAME". */
const CLASS_BEFORE =
  /NAME(?:(?: class)? (?:already )?(?:has|defines|provides|exposes)(?: an?| the)?(?: (?:public|private|static))?(?: method)?|'s) $/;
const CLASS_AFTER = /^ method (?:of|on|in) (?:the )?(?:class )?NAME/;

/** The class that a sentence says has this method. */
export function classOf(method: Mention): string | undefined {
  const { text, before, after, sentence } = method;
  if (!text.endsWith(')') && !after.startsWith(' method') && !before.endsWith('method ')) return undefined;
  const step = CLASS_AFTER.test(after) ? 1 : CLASS_BEFORE.test(before) ? -1 : 0;
  const named = step === 0 ? undefined : sentence.mentions[sentence.mentions.indexOf(method) + step]?.text;
  return named && /^[A-Z]\w+$/.test(named) ? named : undefined;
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
  const told = DEFINER_AFTER.exec(name.after) ?? FILE_AFTER.exec(name.after) ?? FILE_ENDS_ITEM.exec(words);
  const after = name.before === 'PATH imports ' ? null : told;
  const found = after ?? FILE_BEFORE.exec(name.before);
  const file = after
    ? mentions.slice(at, at + 40).find(isPath)
    : mentions.slice(Math.max(0, at - 40), at).findLast(isPath);
  if (!found || !file || file.text.endsWith('/')) return undefined;
  const isDefinition = DEFINITION_OF.test(name.before) || (name.before === 'the ' && DEFINED_IN.test(name.after));
  return { file, relation: isDefinition ? 'defines' : relationOf(found) };
}

export const holderOf = (name: Mention, reading: Reading): Holder | undefined =>
  holderInSentence(name) ?? holderByLayout(name, reading);
