import type { RunRole } from '../workflows/names';
import type { GateName } from '../workflows/stages';

const FIX: Partial<Record<RunRole, string>> = {
  verify: `This is a bug fix, and you go first. The engine tries your work on the base, without any fix that the diff may already hold. Where your role's text or the form of your answer below assumes a finished feature, or keeps you to the checks folder, this section holds.

Reproduce the report through the path that its user took. Assert the right result, so that each ordinary item fails on the base because of the bug, and passes once it is fixed. Each \`(unchanged)\` item passes on both.

- For an item that ends in \`(test: NAME)\`, write that test in the project's suite, with exactly that title and in its siblings' style, or add cases to the old test of that name. You may change the test files that the spec lists. It must fail an assertion: a file that cannot load reproduces nothing. Where that test holds a case that expects the bug, correct the case.
- For any other item, write a check.

Run them and read the failure. Do not fix the bug. If the product already behaves as the item says, try the report's variations, and then answer \`BLOCKED:\` with each input and command that you tried, and what it gave.`,
  implement: `This is a bug fix. The verifier has reproduced the bug: its tests or checks are in your checkout, and fail. Run them, find the cause, and make them pass with the smallest change that mends the cause for every input of its kind. Edit the files that the spec lists.

The reproduction is frozen: every line of it stays, and your code must pass it as it was written. If it asks for something that its item does not, answer \`DISPUTE:\`. You may add tests. Change an old test only where it expects the bug, keep its title, and say so: the reviewer and the maintainer are shown it.`,
  review:
    'This is a bug fix. The verifier reproduced the bug on the base before the code was written. Judge whether that reproduction is the report, and whether the change mends the cause or only the reported input.',
};

/** For the verifier, when unproved lines come back to it. */
const FIX_IS_MADE =
  'This is a bug fix, and the fix is now in your checkout. Leave your reproduction as it is. You may add cases to the test files that the spec lists. Where the form of your answer below keeps you to the checks folder, this section holds.';

const EDIT_REVIEW = `This change edits existing code, so it is not additive. Search for the other callers of what it edits, and judge whether the \`(unchanged)\` items guard them: no gate does. Where the engine discloses a change to an old test's expectation, judge whether the request calls for it.`;

const NO_SUITE_REVIEW = "This project has no test suite, so no tests have passed, whatever your role's text says.";

const NAMED_TESTS: Partial<Record<RunRole, string>> = {
  implement:
    "An item that ends in `(test: NAME)` is proved by that test of the project's suite. Write it with exactly that title, or add cases to the old test of that name. It must go through the product's own entry point: an ordinary item's test must call the new code, and fail on the base, with the registration taken out, and with the new code commented out. An `(unchanged)` item's test must pass on the base too, so keep it out of files that import new code.",
  verify:
    "An item that ends in `(test: NAME)` needs no check: the engine holds that test of the project's suite to the same variants. Read it, and write a check for the item only if the test asserts less than the item says. If every item names a test, you may write nothing, and say what you found.",
};

/** What sort of work a spec asks for. */
export interface WorkKind {
  isFix: boolean;
  isEdit: boolean;
  namesTests: boolean;
}

/** What a role must know of this sort of work. It is said whatever the agent file holds, which may be for features alone. */
export function describeKind(
  role: RunRole,
  { isFix, isEdit, namesTests }: WorkKind,
  hasSuite: boolean,
  sentBackBy?: GateName,
): string[] {
  const ofFix = role === 'verify' && sentBackBy === 'mutants' ? FIX_IS_MADE : FIX[role];
  return [
    isFix ? ofFix : namesTests && NAMED_TESTS[role],
    role === 'review' && isEdit && EDIT_REVIEW,
    role === 'review' && !hasSuite && NO_SUITE_REVIEW,
  ].filter((text) => typeof text === 'string');
}
