import { draftPath } from '../../model/layout';
import { readDirective } from '../answers/directive';
import { opensPage, unwrap } from '../answers/document';
import { withScreenshots } from '../screenshots';
import { requestOf } from '../run';
import { NO_ANSWER, type ReadTurn } from './stage';

export const readDocumentTurn: ReadTurn = async (run, text, changes) => {
  const path = draftPath(run.config, requestOf(run));
  // The answer is the page. A copy that the agent saved as well is merely overwritten.
  const forbiddenChanges = changes.filter((change) => change.path !== path);
  if (text === '' || path === undefined) return { answer: NO_ANSWER, forbiddenChanges };
  // A page may well show a line such as "BLOCKED: …", so only what stands above its title is a directive.
  const lines = text.split('\n');
  const title = lines.findIndex((_, index) => opensPage(lines, index));
  const directive = readDirective(title < 0 ? text : lines.slice(0, title + 1).join('\n'), ['escalate', 'blocked']);
  if (directive) return { answer: directive, forbiddenChanges };
  return {
    answer: { kind: 'work' },
    files: await withScreenshots(run, path, unwrap(text, opensPage)),
    forbiddenChanges,
  };
};
