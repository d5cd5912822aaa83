import { lintPage } from '../../server/src/lint/lint';
import { openPage } from '../../server/src/lint/page';
import { diskTree } from '../../server/src/repo/disk-tree';
import { tempFolder, writeFiles } from './repo';

/** These files, on disk. */
export function treeOf(files) {
  const root = tempFolder('tree');
  writeFiles(root, files);
  return diskTree(root, false);
}

/** What the named rules say of a text. Each problem has the words that it underlines, as `at`. */
export async function problemsIn(text, rules, { kind = 'plan', path = 'plan.md', ...context } = {}) {
  const problems = await lintPage(openPage(path, text, kind), { references: new Map(), ...context }, [rules].flat());
  return problems.map((problem) => ({ ...problem, at: text.slice(problem.span.start, problem.span.end) }));
}

export async function applyFix(text, fix) {
  const edits = (await fix.edits()).sort((one, other) => other.span.start - one.span.start);
  return edits.reduce((done, { span, text }) => done.slice(0, span.start) + text + done.slice(span.end), text);
}

export const specOf = (body) =>
  `---\nblast_radius: additive\nfiles:\n  new: [src/Expiry.php]\n---\n# Hide expired documents\n\n${body}\n`;
