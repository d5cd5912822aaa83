import { isBuiltIn } from '../../languages/built-in';
import { tellsOfToday } from '../claims/sections';
import { firingsOf } from '../hooks/catalogue';
import type { Severity } from '../rule';
import { definitionOf, firstUse, place } from './definitions';
import { hasFolder } from './files';
import { isInNameColumn } from './layout';
import { isOwnPrefix, isPlugin, nearestInTree } from './lookalikes';
import { looksLikeSymbol, type Mention } from './mentions';
import { filesNaming } from './occurrences';
import { speaksOfOtherCode } from './other-code';
import { confirmed, notCheckable, notSo, replaceIn, type CodeContext, type Outcome } from './outcome';
import type { Reading } from './reading';
import { clauseOf, isMarkedAsToday } from './stance';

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

/** "by NAME" or "calls NAME": were that so, the code would have the name, whoever defines it. */
const USED_BEFORE =
  /\b(?:by|through|via|with|using|calls?|invokes?|uses|(?:delegates|goes|passe[sd]) to|relies on|happens in|entry point is|our) (?:the )?$/;
const USED_AFTER = /^ (?:is|are) (?:defined|called|used|declared|exported)\b/;
/** Beside "per Task 4", "already" means after that step. */
const NAMES_STEP = /\b(?:task|step|phase) \d/i;
/** `test_sorts_rows`, `TestSortsRows` or `SorterTest`. */
const TEST_NAME = /^test_\w+_|^[Tt]est(?:[A-Z][a-z\d]+_?){2}|[a-z]Tests?$/;
/** `main.py` or `src/rows.ts`. */
const NAMES_SOURCE_FILE = /\w\.(?:php|[cm]?[jt]sx?|py|rb|go|rs|java)\b(?<!(?:[Nn]ode|[Nn]ext|[Vv]ue|[Tt]hree)\.js)/;
/** "the codebase provides", "we have", "today", or a file. */
const OF_THE_PROJECT =
  /\b(?:(?:the|this|our) (?:code|codebase|project|repo|app)|we (?:have|use|call)|today|currently)\b|PATH|CITATION/;
/** A heading or a label under which a page tells of the project's own code. */
const OF_THE_CODE =
  /\b(?:current(?:ly)?|existing|today|what (?:exists|we have)|as.is|discoveries|code references)\b|^\W*(?:overview|summary|context|background|problem|findings)\b/i;

/** Whether the page tells of the project's own code here, and not of a library that it could use. */
function isOfOwnCode({ mention, reading }: Subject): boolean {
  const { block } = mention.sentence;
  const leads = reading.leadsTo(block);
  if (!reading.isOfToday(mention)) return false;
  if ([...block.headings.slice(1, 2), ...leads].some((lead) => OF_THE_CODE.test(lead) || tellsOfToday(lead)))
    return true;
  const isUnderFile = mention.text.endsWith(')') && leads.some((lead) => NAMES_SOURCE_FILE.test(lead));
  return reading.zoneOf(block) === 'today'
    ? isUnderFile || OF_THE_PROJECT.test(clauseOf(mention))
    : isMarkedAsToday(mention);
}

const isTiedToProject = (mention: Mention): boolean =>
  hasKind(mention) ||
  USED_BEFORE.test(mention.before) ||
  USED_AFTER.test(mention.after) ||
  /PATH|CITATION/.test(mention.sentence.words) ||
  mention.sentence.block.kind === 'row';

/** A name without brackets may be a value, a variable of the environment, a library's error, a branch or a gloss. */
const mayBeNoCode = ({ text, before, after }: Mention): boolean =>
  /^[^a-z]+$|(?:Error|Exception)$|_v?\d/.test(text) ||
  /\([^)]*$/.test(before) ||
  /^ (?:column|table|index|branch)/.test(after);

/** Another spelling, as a column has for a field, or a start from which the code may build the name. */
function otherSpellings({ mention, name, isCall }: Subject): string[] {
  const snake = name.replace(/(?<=[a-z\d])(?=[A-Z])/g, '_').toLowerCase();
  const camel = name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  const starts =
    hasKind(mention) || TEST_NAME.test(name)
      ? []
      : [...name.matchAll(/(?<=._.+)_/g)].map(({ index }) => name.slice(0, index + 1));
  return isCall ? [] : [snake, camel, ...starts].filter((other) => other !== name);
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
  if (speaksOfOtherCode(mention.sentence.block)) return undefined;
  const isInsisted = stance === 'insisted' && !NAMES_STEP.test(mention.sentence.words);
  if (!severity || reading.makes(name) || (reading.shows(name) && !isQuoted && !isInsisted)) return undefined;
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
    isOfOwnCode(subject) ||
    (await hasOwnPrefix(subject));
  return refute(subject, isSure ? severity : 'warning', found, near);
}

/** A hook that is said to be fired may also share two words with the project's, as `wp_import_post` does. */
async function hasOwnPrefix({ mention, name, context }: Subject): Promise<boolean> {
  const [, first, second] = /^([a-z\d]+)(?=_)(_[a-z\d]+(?=_))?/.exec(name) ?? [];
  if (!first) return false;
  const isFired = /\b(?:fires|applies) (?:the |an? )?(?:[a-z]+ )?$/.test(mention.before);
  return (await isOwnPrefix(context.code, first)) || (isFired && !!second && isOwnPrefix(context.code, first + second));
}

const isSlip = (name: string, near = ''): boolean =>
  name.length > 7 && near.startsWith(name.slice(0, 3)) && Math.abs(near.length - name.length) <= 1;

/** "a `sort()` helper" may be any such thing, but not after "there is" or "has". */
const ANY_SUCH = /(?<!\b(?:there is|has|have|provides|exposes|fires|applies) )\ban? (?:[a-z-]+ )?$/;

/** Whether a name that is nowhere in the code would have to be the project's own. */
async function mustBeOurs(subject: Subject, near: string | undefined): Promise<boolean> {
  const { mention, name, owner, isCall, reading, context } = subject;
  const { code } = context;
  if (owner !== undefined && !/^(?:this|self|static)$/.test(owner)) {
    // `rows.Load` is the project's if it has a package `rows`, or defines the name that was nearly typed.
    if (!/^[A-Z]/.test(owner)) {
      if (/^[A-Z][a-z]/.test(name) && (await hasFolder(code, owner))) return true;
      if (!isCall || (await filesNaming(code, owner)).length === 0) return false;
      return isSlip(name, near) && (await definitionOf(code, near ?? '')) !== undefined;
    }
    if ((await filesNaming(code, owner)).length > 0) return false;
  }
  const stance = reading.stanceOf(mention);
  if (ANY_SUCH.test(mention.before) && stance !== 'insisted') return false;
  const first = owner ?? name;
  if (/^(?:WP|WC|EDD)_|^[a-z_\d]+$/.test(first) && (await isPlugin(code)))
    return (
      (isCall || hasKind(mention) || isOfOwnCode(subject)) &&
      (TEST_NAME.test(first) || hasOwnPrefix({ ...subject, name: first }))
    );
  if (isBuiltIn(first) || (owner !== undefined && /^[A-Z][a-z]+$/.test(owner))) return false;
  const runs = isCall || hasKind(mention) || isInNameColumn(mention);
  if (runs)
    return (
      stance !== 'listed' ||
      near !== undefined ||
      (looksLikeSymbol(name) && (isOfOwnCode(subject) || USED_BEFORE.test(mention.before)))
    );
  if (mayBeNoCode(mention)) return stance === 'insisted' && !/\d/.test(name);
  if (stance === 'insisted' || (stance === 'stated' && isOfOwnCode(subject))) return true;
  const isUsed =
    /\b(?:calls|invokes|[a-z]+ed by) $/.test(mention.before) ||
    (TEST_NAME.test(name) && /\b(?:by|in|has) $/.test(mention.before));
  if (isUsed && reading.zoneOf(mention.sentence.block) === 'today') return true;
  // Elsewhere, a bare name may be only the writer's word for a value, unless it is a slip away from a real one.
  return stance === 'stated' && isSlip(name, near) && /[a-z][A-Z]/.test(name);
}
