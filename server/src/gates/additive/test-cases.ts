import { languageOf } from '../../languages';
import { ancestorsOf, isBlock, membersOf, nodesIn, tokensIn } from '../../languages/syntax';
import { testPartOf, type TestPart } from '../../languages/test-cases';
import { wholeWord } from '../../lint/references/occurrences';
import { compare, isLoss } from './compare';
import { isImport, isInUse, namesBoundBy } from './imports';
import { commentFault, quote, type Fault, type FileVersion } from './layout';
import { formFault, quoteLine, readVersion, syntaxFault, textOf } from './registration';
import { tokensOutsideFunctions, wordThatStops, type Addition } from './statement';

/** Any number of new cases and imports may stand before an old group that gained one too. */
const LOOKAHEAD = 200;

/** Why this change to an old test file is more than whole new cases, with the imports and helpers that they need. */
export async function testCaseFault(path: string, before: Buffer, after: Buffer): Promise<Fault | undefined> {
  const unfit = formFault(before, after);
  if (unfit) return unfit;
  const { read, holds } = languageOf(path, textOf(before));
  const [old, now] = [await readVersion(read, textOf(before)), await readVersion(read, textOf(after))];
  const broken = now.unreadable ?? syntaxFault(old, now);
  if (broken) return broken;
  const nodes = compare(old.root, now.root, LOOKAHEAD);
  if (isLoss(nodes))
    return { message: `Old code was changed, moved or removed: ${quoteLine(old, nodes.lost.line)}.`, line: nodes.line };

  const added = new Set(nodes.flatMap((node) => nodesIn(node)));
  const additions = nodes.map((node): Addition => {
    const group = node.parent ?? now.root;
    const siblings = membersOf(group).filter((other) => other !== node);
    return { node, group, siblings, isStatement: isBlock(group), added, holds };
  });
  for (const addition of additions) {
    const what = overreachOf(addition, old, now);
    if (what) return { message: `${quote(addition.node.text.split('\n', 1)[0])} ${what}.`, line: addition.node.line };
  }
  if (!additions.some((addition) => partOf(addition, now).kind === 'case'))
    return { message: 'It changed, but gained no test case.' };
  return commentFault(old, now, additions);
}

function partOf({ node, siblings, added }: Addition, { comments }: FileVersion): TestPart {
  const earlier = siblings.filter(({ start }) => start < node.start);
  const marks = earlier.slice(
    earlier.findLastIndex((one) => !added.has(one) || testPartOf(one).kind !== 'annotation') + 1,
  );
  const comment = comments.find(({ lastLine }) => lastLine === (marks[0] ?? node).line - 1);
  return testPartOf(node, [comment, ...marks].map((one) => one?.text).join('\n'));
}

/** How an addition could change what the old tests do, if it could. */
function overreachOf(addition: Addition, old: FileVersion, now: FileVersion): string | false | undefined {
  const { node, siblings, added } = addition;
  if (isImport(addition)) {
    const taken = namesBoundBy(node).find((name) => isInUse(name, old.root));
    return taken && `gives a new meaning to \`${taken}\`, which the old tests use`;
  }
  const { kind, name } = addition.isStatement ? partOf(addition, now) : ({ kind: 'other' } as TestPart);
  switch (kind) {
    case 'case':
      return (
        name !== undefined &&
        siblings.some((other) => !added.has(other) && testPartOf(other).name === name) &&
        `takes the place of the old \`${name}\``
      );
    case 'helper':
      return helperOverreach(addition, name, old, now);
    case 'annotation':
      return !added.has(siblings.find(({ start }) => start > node.start) ?? now.root) && 'marks old code';
    case 'focus':
      return 'holds a focused test, which keeps the others from running';
    case 'hook':
      return 'would run around the old tests too';
    case 'other':
      return 'is no whole test case';
  }
}

function helperOverreach(
  { node, siblings }: Addition,
  name: string,
  old: FileVersion,
  now: FileVersion,
): string | false {
  if (
    !siblings.some((other) => testPartOf(other).kind === 'case') &&
    ancestorsOf(node).some(({ role }) => role === 'function')
  )
    return 'stands in the body of an old test or helper';
  if (tokensIn(old.root).some(({ text }) => text === name))
    return `gives a new meaning to \`${name}\`, which the old tests use`;
  if (!wholeWord(name).test(now.text.slice(0, node.start) + now.text.slice(node.end))) return 'is used by no new test';
  const atLoad = tokensOutsideFunctions(node);
  const sets = nodesIn(node, ({ role }) => role !== 'function' && role !== 'class').filter(
    ({ role }) => role === 'assignment',
  );
  const setsOther = sets.some(({ text }) => !text.replace(/^\$/, '').startsWith(name));
  return (setsOther || wordThatStops(atLoad) !== undefined) && 'does more than declare a value';
}
