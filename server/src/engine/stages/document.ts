import { readDirective } from '../answers/directive';
import { opensPage, documentIn } from '../answers/document';
import { requestOf } from '../run';
import { withScreenshots } from '../screenshots';
import { NO_ANSWER, type ReadTurn } from './stage';
import { draftPath } from '../../model/layout';

export const readDocumentTurn: ReadTurn = async (run, text) => {
  const path = draftPath(run.config, requestOf(run));
  if (text === '' || path === undefined) return { answer: NO_ANSWER };
  // A page may well show a line such as "BLOCKED: …", so only what stands above its title is a directive.
  const lines = text.split('\n');
  const title = lines.findIndex((_, index) => opensPage(lines, index));
  const directive = readDirective(title < 0 ? text : lines.slice(0, title + 1).join('\n'), ['escalate', 'blocked']);
  if (directive) return { answer: directive };
  return {
    answer: { kind: 'work' },
    files: await withScreenshots(run, path, documentIn(text, opensPage)),
  };
};
