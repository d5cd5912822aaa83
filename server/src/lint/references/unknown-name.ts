import { isBuiltIn } from '../../languages/built-in';
import { firingsOf } from '../hooks/catalogue';
import type { Severity } from '../rule';
import { classFileOf, definitionOf, firstUse, INHERITS, place } from './definitions';
import { isInNameColumn } from './layout';
import { isOwnPrefix, isPlugin, nearestInTree } from './lookalikes';
import { looksLikeSymbol, type Mention } from './mentions';
import { filesNaming, linesOf } from './occurrences';
import { confirmed, notCheckable, notSo, replaceIn, type CodeContext, type Outcome } from './outcome';
import type { Reading } from './reading';

/** A mentioned name under check. */
export interface Subject {
  mention: Mention;
  /** `rows` and `Table` of `Table::rows()`. */
  name: string;
  owner?: string;
  isCall: boolean;
  reading: Reading;
  context: CodeContext;
}

const KINDS =
  '(?:function|method|class|helper|utility|hook|filter|action|constant|component|interface|test|service|type|union|enum)';
const KIND_BEFORE = new RegExp(String.raw`\b${KINDS}(?:e?s)? $`);
const KIND_AFTER = new RegExp(String.raw`^ ${KINDS}\b`);

/** Whether the sentence calls it a function, a class or the like. */
export const hasKind = ({ before, after }: Mention): boolean => KIND_BEFORE.test(before) || KIND_AFTER.test(after);

/** "by NAME", "calls NAME" or "the NAME helper": were that so, the code would have the name, whoever defines it. */
const USED_BEFORE =
  /\b(?:by|through|via|with|using|calls?|invokes?|uses|(?:delegates|goes|passe[sd]) to|relies on|happens in|entry point is|our|(?:function|method|helper|class)) (?:the )?$/;
const OURS_AFTER =
  /^ (?:function|method|helper|class|service|component|test)\b|^ (?:is|are) (?:defined|called|used|declared|exported)\b/;

/** `test_sorts_rows`, `TestSortsRows` or `SorterTest`. */
const TEST_NAME = /^test_[a-z\d]+_\w+_|^Test(?:[A-Z][a-z\d]+_?){3}|^(?:[A-Z][a-z\d]+){2,}Test$/;
/** "covered by NAME" or "tested in NAME". */
const TESTED_BEFORE = /\b(?:covered|tested|exercised|pinned|asserted) (?:by|in) $/;
/** `main.py` or `src/rows.ts`. */
const NAMES_SOURCE_FILE = /\w\.(?:php|[cm]?[jt]sx?|py|rb|go|rs|java)\b(?<!(?:[Nn]ode|[Nn]ext|[Vv]ue|[Tt]hree)\.js)/;

/** Not in a list, where a page names the tests that it is to write. */
const isTestName = ({ text, before }: Mention): boolean =>
  (TEST_NAME.test(text) && (USED_BEFORE.test(before) || /\bsuite (?:has|contains|includes) $/.test(before))) ||
  (TESTED_BEFORE.test(before) && /^[Tt]est|Tests?$/.test(text));

/** "- `save()` - Writes the rows", in a list that stands under a file's name. */
const isListedUnderFile = ({ before, sentence }: Mention, reading: Reading): boolean =>
  before === '' &&
  sentence.block.kind === 'item' &&
  reading.leadsTo(sentence.block).some((lead) => NAMES_SOURCE_FILE.test(lead));

/** "the codebase provides", "we have" or "today". */
const OF_THE_PROJECT =
  /\b(?:(?:the|this|our) (?:code|codebase|project|repo|app)|we (?:have|use|call)|today|currently)\b/;
/** A heading or a label under which a page tells of the project's own code. */
const OF_THE_CODE = /\b(?:current(?:ly)?|existing|today|what (?:exists|we have)|as.is|discoveries|code references)\b/i;
/** After a name that is the subject: what only a function or a class does. */
const ACTS =
  /^ (?:[a-z]+ly )?(?:handles|returns|calls|builds|validates|parses|computes|calculates|creates|checks|loads|saves|writes|reads|renders|converts|formats|resolves|fetches|sends|wraps|takes|accepts|throws|raises|normali[sz]es|generates|is (?:called|invoked|responsible)|[a-z]+[^s]s (?:the|each|every) (?!column|table|value))\b/;

/** Whether a name without brackets is spoken of as something that runs. */
const isSaidToRun = ({ text, before, after }: Mention): boolean =>
  /[a-z][A-Z]|[a-z]_[a-z]/.test(text) &&
  ((/^(?:the )?$/.test(before) && ACTS.test(after)) ||
    /\b(?:calls|invokes|(?:is|are) (?!covered|tested)[a-z]+ed by) $/.test(before));

/** Among a plan's steps, the same words name what is to be written. */
function isOursToday({ mention, name, isCall, reading }: Subject): boolean {
  const { block, words } = mention.sentence;
  if (!reading.isOfToday(mention)) return false;
  if (isTestName(mention) || (isCall && isListedUnderFile(mention, reading))) return true;
  const isOfTheCode =
    OF_THE_PROJECT.test(words) ||
    /PATH|CITATION/.test(words) ||
    [...block.headings.slice(1), ...reading.leadsTo(block)].some((lead) => OF_THE_CODE.test(lead));
  const runs =
    isCall ||
    hasKind(mention) ||
    isSaidToRun(mention) ||
    isInNameColumn(mention) ||
    (/\b(?:uses|via|through|relies on|(?:gets|takes|comes?) (?:[a-z]+ ){0,3}from) $/.test(mention.before) &&
      /^[a-z]/.test(name));
  return isOfTheCode && runs && looksLikeSymbol(name);
}

const isTiedToProject = ({ before, after, sentence }: Mention): boolean =>
  USED_BEFORE.test(before) ||
  OURS_AFTER.test(after) ||
  /PATH|CITATION/.test(before + after) ||
  sentence.block.kind === 'row';

/** Another spelling, as a column has for a field. */
function otherSpellings({ name, isCall }: Subject): string[] {
  const snake = name.replace(/(?<=[a-z\d])(?=[A-Z])/g, '_').toLowerCase();
  const camel = name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return isCall ? [] : [snake, camel].filter((other) => other !== name);
}

async function hookNamed({ name, context }: Subject): Promise<Outcome | undefined> {
  if (!name.includes('_') || !(await isPlugin(context.code))) return undefined;
  const [site] = await firingsOf(name, context.code);
  return site && confirmed(`\`${name}\` is fired at ${place(site)}.`);
}

export function refute({ mention, name, reading }: Subject, severity: Severity, found: string, near?: string): Outcome {
  const fixes = near ? [replaceIn(reading.page, mention.span, name, near)] : [];
  const advice = near ? `Did you mean \`${near}\`?` : 'Correct the name, or say that it is to be added.';
  return notSo(severity, `${found} ${advice}`, fixes);
}

/** The name is nowhere in the code. That is a fault only if it cannot be a library's or the host's. */
export async function checkUnknown(subject: Subject, isTiedToFile: boolean): Promise<Outcome | undefined> {
  const { mention, name, owner, isCall, reading, context } = subject;
  const { code } = context;
  const stance = reading.stanceOf(mention);
  const severity = reading.severityOf(mention);
  const isQuoted = reading.zoneOf(mention.sentence.block) === 'today' && reading.page.kind === 'spec';
  if (!severity || reading.makes(name) || (reading.shows(name) && !isQuoted && stance !== 'insisted')) return undefined;
  if (severity === 'warning' && !(isTiedToFile && stance === 'stated')) return undefined;
  for (const [reference, tree] of context.references) {
    const use = await firstUse(tree, name);
    if (use) return confirmed(`\`${name}\` is at @${reference}/${use}.`);
  }
  const hook = await hookNamed(subject);
  if (hook) return hook;
  const spellings = await Promise.all(otherSpellings(subject).map((other) => filesNaming(code, other)));
  if (spellings.flat().length > 0) return notCheckable(`The code spells \`${name}\` another way.`);
  const unknown = notCheckable(`\`${name}\` is not in the project, and may be a library's or the host's.`);
  const near = await nearestInTree(code, name);
  if (!isTiedToFile && !(await mustBeOurs(subject, near))) return isCall || owner ? unknown : undefined;
  const [comment] = await filesNaming(code, name);
  const found = comment ? `\`${name}\` is only in comments, as in ${comment}.` : `\`${name}\` is nowhere in the code.`;
  // "`useTransition()` keeps the page responsive" may be a fact about a library.
  const isSure =
    isTiedToFile ||
    stance === 'insisted' ||
    isSlip(name, near) ||
    owner !== undefined ||
    isTiedToProject(mention) ||
    isOursToday(subject) ||
    (await hasOwnPrefix(subject));
  return refute(subject, isSure ? severity : 'warning', found, near);
}

const hasOwnPrefix = async ({ name, context }: Subject): Promise<boolean> =>
  /^[a-z\d]+_/.test(name) && isOwnPrefix(context.code, name.replace(/_.*/, ''));

const isSlip = (name: string, near = ''): boolean =>
  name.length > 7 && near.startsWith(name.slice(0, 3)) && Math.abs(near.length - name.length) <= 1;

/** "a `sort()` helper" may be any such thing, but not after "there is" or "has". */
const ANY_SUCH = /(?<!\b(?:there is|has|have|provides|fires|applies) )\ban? (?:[a-z-]+ )?$/;

/** Whether a name that is nowhere in the code would have to be the project's own. */
async function mustBeOurs(subject: Subject, near: string | undefined): Promise<boolean> {
  const { mention, name, owner, isCall, reading, context } = subject;
  const { code } = context;
  if (owner !== undefined && !/^(?:this|self|static)$/.test(owner)) {
    // `cart.total()` is the project's if it has a class `Cart`, or defines the name that was nearly typed.
    if (!/^[A-Z]/.test(owner)) {
      const path = await classFileOf(code, owner.charAt(0).toUpperCase() + owner.slice(1));
      if (!isCall || (await filesNaming(code, owner)).length === 0) return false;
      if (path && !path.endsWith('.go') && !INHERITS.test((await linesOf(code, path)).join('\n'))) return true;
      return isSlip(name, near) && (await definitionOf(code, near ?? '')) !== undefined;
    }
    // A Go struct that comes this far may have the method from an embedded type.
    if ((await filesNaming(code, owner)).length > 0)
      return isCall && (await classFileOf(code, owner))?.endsWith('.go') === false;
  }
  const stance = reading.stanceOf(mention);
  if (ANY_SUCH.test(mention.before) && stance !== 'insisted') return false;
  const first = owner ?? name;
  if (/^(?:WP|WC|EDD)_|^[a-z_\d]+$/.test(first) && (await isPlugin(code)))
    return (isCall || hasKind(mention)) && first.includes('_') && isOwnPrefix(code, first.replace(/_.*/, ''));
  if (isBuiltIn(first) || (owner !== undefined && /^[A-Z][a-z]+$/.test(owner))) return false;
  if (stance === 'insisted' || isOursToday(subject)) return true;
  if (USED_BEFORE.test(mention.before) && looksLikeSymbol(name) && (isCall || isSaidToRun(mention))) return true;
  if (isCall || hasKind(mention)) return stance === 'stated' || near !== undefined;
  // A bare name may be only the writer's word for a value, unless it is a slip away from a real one.
  return stance === 'stated' && isSlip(name, near) && /[a-z][A-Z]/.test(name);
}
