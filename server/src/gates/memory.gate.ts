import { posix } from 'node:path';
import { repeatSearch } from '../lint/receipts/repeat';
import { appliesToFiles, isGate, type Correction } from '../model/correction';
import { failed, type Finding, type Verdict } from '../record/verdict';
import type { Tree } from '../repo/tree';
import type { Subject } from '../engine/gate';
import { freshCheckout, runProjectCommand } from './project-command';
import { lessonsOf } from '../engine/pinned';
import type { RunGate } from '../engine/run';

/** The searches and commands of the project's corrections. On the base itself, all of them are tried. */
export async function memoryGate(subject: Subject, corrections: readonly Correction[]): Promise<Verdict> {
  const unread = corrections.flatMap(({ path, flaws }) => flaws.map(({ message }) => ({ file: path, message })));
  if (unread.length > 0) return failed(unread);
  const changed = subject.changes.map(({ path }) => path);
  const isBase = subject.head.commit === subject.base.commit;
  const gates = corrections.filter(
    (correction) => isGate(correction) && (isBase || appliesToFiles(correction, changed)),
  );
  if (gates.length === 0) return { outcome: 'not-applicable', cause: 'no-memory' };

  const findings: Finding[] = [];
  for (const correction of gates) {
    const own = [...(await searchFindings(correction, subject)), ...(await commandFindings(correction, subject))];
    const lesson = `The correction ${nameOf(correction)} says: ${correction.text}`;
    findings.push(...own.map((found) => ({ file: correction.path, ...found, message: `${lesson}\n${found.message}` })));
  }
  if (findings.length > 0) return failed(findings);
  return { outcome: 'clear', evidence: `The gates of these corrections hold: ${gates.map(nameOf).join(', ')}.` };
}

const nameOf = ({ path }: Correction): string => posix.parse(path).name;

/** Hits that were there before are not this change's mistake. */
async function searchFindings({ search }: Correction, subject: Subject): Promise<Finding[]> {
  if (search === undefined) return [];
  const { base, head, references } = subject;
  const before = await repeatSearch(search, { code: base, references });
  const after = await repeatSearch(search, { code: head, references });
  if ('void' in after) return [{ message: `Its search, \`${search}\`, proves nothing. ${after.void}` }];
  const old = 'void' in before ? 0 : before.count;
  if (after.count <= old) return [];
  const fresh = await freshHits(search, subject);
  const [, file, line] = /^(?:\.\/)?([^:]+):(\d+):/.exec(fresh[0] ?? '') ?? [];
  const message = [`\`${search}\` gives ${after.count}, and ${old} on the base.`, ...fresh].join('\n');
  return [{ message, ...(file !== undefined && { file, line: Number(line) }) }];
}

/** A search shows only its first lines, which old hits may fill. So it is repeated with the unchanged files emptied. */
async function freshHits(search: string, { base, head, changes, references }: Subject): Promise<string[]> {
  const changed = new Set(changes.map(({ path }) => path));
  const hitsIn = async (tree: Tree): Promise<string[]> => {
    const read = (path: string): ReturnType<Tree['read']> =>
      changed.has(path) ? tree.read(path) : Promise.resolve(Buffer.alloc(0));
    const found = await repeatSearch(search, { code: { ...tree, read, readEach: undefined }, references });
    return 'void' in found ? [] : found.lines;
  };
  const unnumbered = (line: string): string => line.replace(/^([^:]+:)?\d+:/, '$1');
  const old = (await hitsIn(base)).map(unnumbered);
  // An old line accounts for one hit, and not for a copy of itself.
  return (await hitsIn(head)).filter((line) => {
    const at = old.indexOf(unnumbered(line));
    if (at >= 0) old.splice(at, 1);
    return at < 0;
  });
}

async function commandFindings(correction: Correction, subject: Subject): Promise<Finding[]> {
  if (correction.command === undefined) return [];
  const { checkout, slot } = await freshCheckout(subject, subject.head.commit);
  const label = `memory-${nameOf(correction).replace(/[^\w-]+/g, '_')}-${slot}`;
  return (await runProjectCommand(checkout, correction.command, label)).findings;
}

export default ((subject, run) => memoryGate(subject, lessonsOf(run.pinned).corrections)) satisfies RunGate;
