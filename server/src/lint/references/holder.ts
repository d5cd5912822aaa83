import type { Mention } from './mentions';

/** The file that a sentence says holds a name, and how. */
export interface Holder {
  file: Mention;
  relation: 'defines' | 'calls' | 'holds';
}

const NOUN = String.raw`(?:(?:helper|utility|static|private|public|async|react|custom|test) )?(?:function|method|class|helper|hook|filter|action|constant|type|interface|component|test|enum|struct|trait|variable|field|property|case)(?:e?s)?`;
const DEFINED = 'defined|declared|implemented|lives?|located|exported';
const NAMES = '(?:NAME|TITLE)';
/** After the name: " is defined in PATH", " and NAME from PATH" or " (PATH)". */
const FILE_AFTER = new RegExp(
  String.raw`^(?:,? (?:and )?${NAMES})*(?: ${NOUN})?(?:,? \(?(?:which )?(?:(?:is|are) )?(?:(?:already|currently|only|both|all) )?(?:(?<defined>${DEFINED})|(?<called>called|invoked)|used|fired|applied|registered|found|set|exists?)? ?(?:in|from|at|inside)(?: the)?(?: file)? PATH(?!,? (?:and|or) PATH|, PATH)| \(PATH\))`,
);
/** After the name: " is a private helper of PATH" or " in PATH, where it is defined". */
const DEFINER_AFTER = new RegExp(
  String.raw`^(?<defined>,? (?:is )?an? (?:(?:private|public|protected|static|local|exported) )?(?:helper|function|method|class) (?:(?:${DEFINED}) )?(?:in|of) PATH(?!,? (?:and|or) PATH)| in PATH, where it is (?:${DEFINED}))`,
);
/** Before the name: "PATH exports the function ", "PATH's ", "PATH (", "PATH — " or "In PATH, ". */
const FILE_BEFORE = new RegExp(
  String.raw`(?<!PATH(?:,|,? and|,? or) )(?:PATH(?: (?:file|module|class))?(?:(?:[,:]| [—–-])? (?:which |already |currently |also )*(?:(?<defined>defines|declares|implements|exports)|(?<called>calls|invokes)|contains|has|holds|provides|exposes|uses|imports|fires|applies|registers)|'s)(?: (?:an?|the))?(?: ${NOUN})?:? |PATH(?: \((?=$))?|^PATH(?::| [—–-]) (?=$)|^in PATH, (?:the )?)(?:${NAMES}(?:, |,? and ))*$`,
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

export function holderOf(name: Mention): Holder | undefined {
  const { mentions, words } = name.sentence;
  if (!words.includes('PATH')) return undefined;
  const at = mentions.indexOf(name);
  const isPath = ({ kind }: Mention): boolean => kind === 'path';
  const after = DEFINER_AFTER.exec(name.after) ?? FILE_AFTER.exec(name.after);
  const found = after ?? FILE_BEFORE.exec(name.before);
  const file = after
    ? mentions.slice(at, at + 40).find(isPath)
    : mentions.slice(Math.max(0, at - 40), at).findLast(isPath);
  return found && file && !file.text.endsWith('/') ? { file, relation: relationOf(found) } : undefined;
}
