import type { CommitTree, Subject } from '../engine/gate';
import type { Finding } from '../record/verdict';
import { changesBetween, type Change } from '../repo/changes';
import { readText } from '../repo/tree';
import { rebuildVariant } from './checks/rebuilt';
import { lineDiff } from './line-diff';
import { endOf, findingFor, itemsWithTests } from './tests/named/items';
import { passesIn, runOn } from './named-test-variants';
import { hasSuite } from './tests';
import { changedTests } from './tests/changed-tests';

const MOST_QUOTED = 40;
const TEXT_OR_STYLE = /(['"`])((?:\\.|(?!\1)[^\\\n])*)\1|[\s,;]/g;

/** Code without what a formatter may change: spaces, commas, semicolons and the kind of quotes. */
const withoutStyle = (code: string): string =>
  code.replace(TEXT_OR_STYLE, (_, _quote, text?: string) => (text === undefined ? '' : `"${text}"`));

/**
 * How the tests differ for the worse from those that reproduced the bug, at the commit `reproduced`. The implementer may
 * add tests and mend old ones, but each line of the reproduction stays, and the fix must pass it as it was written.
 */
export async function weakeningOf(subject: Subject, reproduced: CommitTree): Promise<Finding[]> {
  const changes = await changesBetween(subject.store.repository, reproduced.commit, subject.head.commit);
  const since = await changedTests({ ...subject, base: reproduced, changes });
  const findings = await lostLines(subject, reproduced, since);
  const items = itemsWithTests(subject);
  if (findings.length > 0 || since.length === 0 || items.length === 0 || !hasSuite(subject)) return findings;

  // With `setup`, the tests that run may be compiled ones.
  const overlay = new Map(since.map(({ path, before }) => [path, before]));
  const ground =
    (subject.config.setup ?? subject.config.build) === undefined
      ? { variant: 'head' as const, checkout: await subject.checkouts.open('head', subject.head.commit), overlay }
      : await rebuildVariant(subject, 'head', overlay);
  const attempt = await runOn(subject, ground);
  const what =
    'does not pass as the verifier wrote it, but only with the later changes to the tests. Mend the code, or dispute the test.';
  const failing = items.filter((item) => !passesIn(item, attempt)).map((item) => findingFor(item, attempt, what));
  return failing.length > 0 ? [...failing, endOf(attempt)] : [];
}

async function lostLines({ base, head }: Subject, reproduced: CommitTree, changes: Change[]): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { path } of changes) {
    const [old = '', written = '', now = ''] = await Promise.all(
      [base, reproduced, head].map((tree) => readText(tree, path)),
    );
    const kept = withoutStyle(now);
    const lost = lineDiff(old, written).added.filter(({ text }) => !kept.includes(withoutStyle(text)));
    if (lost.length === 0) continue;
    const lines = lost.slice(0, MOST_QUOTED).map(({ text }) => text);
    const message = `The reproduction of the bug is frozen, and these lines of it were changed or removed. Put them back, or dispute the test:\n${lines.join('\n')}`;
    findings.push({ file: path, message });
  }
  return findings;
}
