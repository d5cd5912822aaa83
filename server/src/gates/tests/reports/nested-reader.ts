import { copyOfName, Reader } from './reader';
import { isScriptPath, type TestOutcome } from './results';

const DEEPEST = 50;

/** For output in which a group's own result follows those of its tests. */
export abstract class NestedReader extends Reader {
  private titles: string[] = [];
  /** By depth, the outcomes since the last result above. */
  private seen: (Set<TestOutcome> | undefined)[] = [];

  protected title(depth: number, title: string): void {
    if (depth > DEEPEST) return;
    this.titles.length = depth;
    this.titles.push(title);
  }

  /** True if it counted as a test: a group passes only through its tests, and fails once for each that does. */
  protected result(depth: number, title: string, own: TestOutcome): boolean {
    if (depth > DEEPEST) return false;
    const run = this.confirmRun();
    const inside = this.seen[depth + 1];
    this.seen.length = depth + 1;
    if (depth === 0 && own === 'passed' && !inside && isScriptPath(title)) {
      if (run.silentFiles.length < 1000) run.silentFiles.push(copyOfName(title));
      return false;
    }
    const outcome = own === 'passed' && inside && !inside.has('passed') ? 'skipped' : own;
    (this.seen[depth] ??= new Set()).add(outcome);
    if (outcome === 'failed' && inside?.has('failed')) return false;
    // A group's name is kept, so that a test which gains subtests is not lost.
    this.name(outcome, [...this.titles.slice(0, depth), title].filter(Boolean).join(' › '));
    if (inside && outcome !== 'failed') return false;
    run[outcome]++;
    return true;
  }
}
