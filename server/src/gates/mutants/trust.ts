import type { Mutant } from './mutant';

/** Test files, or all of them. */
export type Scope = readonly string[] | undefined;

/** How one go of a command ended. */
export interface Ending {
  passed: boolean;
  /** The tests that failed, where all are named. */
  failures: string[];
  /** Their files, where all are known and can be run alone. */
  failedFiles?: string[];
}

/** One go of some tests. */
export interface Go extends Ending {
  hung: boolean;
  /** The tests that failed, where the warm runner can run each alone. */
  singles?: string[];
  /** Set where it is known that each failure is that of a test which ran. */
  isAsserted?: boolean;
  /** What it said of its failures. */
  complaint: string;
}

export interface Judged {
  outcome: 'noticed' | 'unnoticed' | 'invalid';
  /** The tests that gave it. They may be fewer than were asked. */
  scope: Scope;
}

/** How often a fault must fail a test before that test is trusted; and each time, once any has been flaky. */
const GOES = { usual: 2, flaky: 4 };

/** Knows which tests fail only for a reason, and repeats the others. */
export class Trust {
  private readonly trusted = new Set<string>();
  private readonly flaky = new Set<string>();
  private isFlaky = false;

  /** A flaky test that failed first would hide the others. */
  get bails(): boolean {
    return !this.isFlaky;
  }

  passes({ passed, failures }: Ending): boolean {
    return passed || (failures.length > 0 && failures.every((name) => this.flaky.has(name)));
  }

  /** One go that passes shows that the faults go unnoticed. A failure counts only from a test that is not flaky. */
  async judge(mutants: readonly Mutant[], asked: Scope, run: (scope: Scope) => Promise<Go>): Promise<Judged> {
    const seen: string[] = [];
    let scope = asked;
    for (let goes = 1; ; goes++) {
      let go = await run(scope);
      // A test may fail only after those of another file.
      if (go.passed && String(scope) !== String(asked)) go = await run((scope = asked));
      if (go.hung) return { outcome: 'noticed', scope };
      if (!go.passed && mutants.some(({ code }) => code.mutation.compileError.test(go.complaint)))
        return { outcome: 'invalid', scope };
      if (go.passed && goes > 1) this.noteFlaky(seen);
      if (this.passes(go)) return { outcome: 'unnoticed', scope };
      if (!this.isFlaky) scope = go.failedFiles ?? asked;
      const steady = go.failures.filter((name) => !this.flaky.has(name));
      const isTrusted = !this.isFlaky && steady.some((name) => this.trusted.has(name));
      if (isTrusted || mutants.length > 1 || goes >= (this.isFlaky ? GOES.flaky : GOES.usual)) {
        for (const name of steady) if (seen.includes(name)) this.trusted.add(name);
        return { outcome: 'noticed', scope };
      }
      seen.push(...go.failures);
    }
  }

  private noteFlaky(names: string[]): void {
    this.isFlaky = true;
    for (const name of names) this.flaky.add(name);
  }
}
