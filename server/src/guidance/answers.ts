import type { Config } from '../model/config';
import { checksFolder, draftPath, specPath } from '../model/layout';
import type { RunRole } from '../workflows/names';
import { code, codeList } from './quote';

const ESCALATION = `ESCALATE: the reason, on one line

- An option, with what it would cost.
- Another option.`;

const NAMED_TESTS =
  "- Wherever the project's suite can reach an item, end the item in `(test: NAME)`, so that its proof goes on running in CI. NAME is the exact title of a new test, or of an old one that gains cases, and that test's file is in `files`. An `(unchanged)` item may name an old test as it is, but not one that an ordinary item names. Any other item gets a separate check.\n";

const caveats = (what: string): string =>
  `Give each thing that you ${what} one short line that starts with \`CAVEAT:\`, or write \`CAVEAT: none\`. Do not repeat the spec's known limits. The reviewer gets all of this, and the pull request opens with the caveats.`;

const scope = (
  id: string,
  config: Config,
): string => `You can read and search, and cannot write. Answer with the whole spec and nothing else. The engine stamps \`base\` and \`request\` on it and saves it as ${code(specPath(id))}.

~~~markdown
---
blast_radius: additive # or edit
files:
  new: [every file that the work adds, its tests too]
  register: [each file that gains a registration]
  edit: [each other existing file that changes]
---
# What is built, as a commit's subject: Add a CSV export

## Findings
- A fact, with the code quoted right before its citation: \`some_call(\` (\`path/file.ext:12\`).
- Nothing does X today: \`grep -rniE 'one|other' folder/\` → 0 hits.
- Something that you could not confirm (unverified: item 2).

## Design
One or two sentences on what is built, which open the pull request. Then how.

### Edits
- \`path/file.ext\`: \`function_name\` changes in this way, and why. (Only in an edit: one item for each file.)

### Options
- Add an extension point at this place, which makes this and later features additive. (Only where that is so.)

### Known limits
- Each thing that it will not do or cover.

## Acceptance
1. Behaviour that a user could see, with exact values.
2. Behaviour that holds today and must go on holding. (unchanged)
3. Something that only a person can judge. (manual)
~~~

- Bug reports, and work that must change existing code, are yours to specify, whatever your instructions above say. Neither is a reason to escalate.
- If a file must change that the rules above do not open, say \`blast_radius: edit\`, list it under \`edit\`, and write the whole spec. A person reads \`Edits\`, with the callers that the engine finds, and approves exactly those files. List all that it needs now: one more file later costs them a second decision. Add an \`(unchanged)\` item for each other caller that the edit could break.
- For a bug, add \`kind: fix\` to the front matter. The verifier then reproduces it before any code is written, so item 1 is the right result for the report's own input.
${config.tests === 'none' ? '' : NAMED_TESTS}- Put code where its siblings are, even if that makes it an edit. Never bend a design to keep it additive.
- \`files\` holds exact paths from the project's root, and \`[]\` for an empty list. The real diff must stay within it. Leave out what later stages write: ${codeList([specPath(id), checksFolder(id), draftPath(config, id) ?? []].flat())}. Any other page or snapshot that the project expects of a feature belongs in it.
- Each claim that something in the existing code is absent, never happens or is the only one needs a receipt: a search and its count, in the claim's own paragraph, list item or table row. The engine repeats the search, and another count fails. Where a search has hits, say after the count why they leave the claim standing.
- A claim that only names code, such as "Nothing calls \`name\`", needs none: the engine searches, and writes the receipt or sends the hit back. A citation is enough for a claim about what the cited lines do.
- A receipt is \`grep\`, \`rg\`, \`git grep\`, \`find -name\` or \`sed -n 'A,Bp'\`, or a pipe of those into \`grep\` or \`wc -l\`. It searches tracked files. Its count is the lines printed (the sum for \`-c\`). Its paths must exist, and \`a|b\` needs \`grep -E\`.
- A citation is \`path:line\` or \`path:from-to\`. The engine opens it, and code quoted right before it must be there.
- A claim marked \`unverified\` needs no receipt, and names the acceptance item that settles it.
- At least one acceptance item is neither \`(unchanged)\` nor \`(manual)\`. Each such item must be false today and true once the work is done. None may fire a hook by hand.

If whether or what to build is not yours to decide, answer like this instead. Its claims, receipts and citations must be true too.

~~~text
${ESCALATION}
~~~`;

const implement =
  (): string => `Change the files in this checkout, keeping within the spec's \`files\`. The project's \`setup\` has been run here, and in the sandbox nothing more can be downloaded. \`HEAD\` is the base, and any earlier work of yours is here as uncommitted changes. You need not commit: the engine commits what you leave, so remove scratch files. The spec and the checks are frozen. Nobody is there to approve a command or answer a question.

End with a few lines on what you changed. ${caveats('did not run, could not check or left out')} If you cannot finish, let your answer start with one of these instead:

- \`RESCOPE: why\`, when the spec is wrong or lacks a file. It goes back to the scoper, once in a run.
- \`DISPUTE: item N: why\`, when a check fails although the feature does what item N says. It goes to the verifier, and the reviewer sees any rewrite.
- \`ESCALATE: reason\`, with a list of options, when a person must decide.

If the \`additive\` gate sent the work back, undo each change that it names. Answer \`RESCOPE:\` if the work needs a file that the spec does not list, or more of a change to old code than is open, or if a file name that the spec gives is refused. Your work is kept, and a person is asked for the file.

If the findings hold comments from the pull request, give each a line of its own in your answer: \`FIXED id: what you changed\`, or \`ANSWER id: the concrete reason\` why it needs no change. The line is posted on the comment's thread, and the reviewer judges it.`;

const verify = (
  id: string,
  config: Config,
): string => `Write one check for each acceptance item that is not \`(manual)\` and names no test, as ${code(`${checksFolder(id)}<item number>.<ext>`)}, where the extension is \`sh\`, \`js\`, \`mjs\`, \`py\` or \`php\`. Other names in that folder are helpers. Change nothing outside it, but for the tests that reproduce a bug. Nobody is there to approve a command or answer a question.

The engine runs each check from the root of a clean checkout, with failing commands and assertions fatal. A check passes when it exits 0, prints what it observed, and ends its standard output with a line that starts with \`OK\`. It must change no tracked file. That checkout has had \`setup\` and holds nothing else of yours, so a check builds what it needs.${config.keep_proof ? " The project's linters see the checks too." : ''}

| Item | With the change | On the base | Registrations undone | New code commented out |
|---|---|---|---|---|
| ordinary | passes | fails | fails | fails |
| \`(unchanged)\` | passes | passes | | |

So a check must reach the feature the way a user does. One that reads the source, loads the new file directly or fires a hook by hand is refused. A time-out never counts as the failure that was wanted.

End with a few lines on what the checks do. ${caveats('left unexercised')} If the feature is broken, leave the honest, failing check: it goes to the implementer. If an item cannot be checked here at all, answer \`BLOCKED: reason\`.`;

const document = (id: string, config: Config): string => {
  const path = draftPath(config, id);
  return `You can read and search, and cannot write. Your answer is the page itself, in Markdown, and nothing else. ${path ? `The engine saves it as ${code(path)}. ` : ''}Start with a \`# Title\` line. The page must be whole: no placeholder, no note to fill in later, no code fence left open, and no image that is not in the repository${config.site ? ' or asked for as a screenshot' : ''}.`;
};

const review = (): string => `You can read and search, and cannot write. Answer with one JSON object and nothing else:

~~~json
{ "verdict": "changes", "findings": [{ "file": "path/file.ext", "line": 12, "message": "What is wrong, and what to do.", "severity": "blocking" }] }
~~~

\`verdict\` is \`approve\` or \`changes\`. \`severity\` is \`blocking\` (the default) or \`nit\`. \`changes\` needs a blocking finding, and \`approve\` with one is no approval. Blocking findings go to the implementer, and nits into the pull request. \`findings\` may be \`[]\`.

Also judge what no gate can: whether each receipt in the spec bears on its claim, and whether claims under Design are true.`;

const ANSWERS: Record<RunRole, (id: string, config: Config) => string> = { scope, implement, verify, document, review };

/** The form of answer that the engine reads. It is said whatever the agent file holds. */
export function describeAnswer(role: RunRole, request: string, config: Config): string {
  return ANSWERS[role](request, config);
}
