import { readDirective } from '../answers/directive';
import { requestOf } from '../run';
import { NO_ANSWER, type ReadTurn } from './stage';
import { treeOf } from '../subject';
import { checksFolder } from '../../model/layout';

export const readVerifyTurn: ReadTurn = async (run, text, changes) => {
  const folder = checksFolder(requestOf(run));
  const earlier = (await treeOf(run.ports, run.state.work).list()).some((path) => path.startsWith(folder));
  const silent = text === '' && changes.length === 0 && !earlier;
  return { answer: readDirective(text, ['blocked', 'escalate']) ?? (silent ? NO_ANSWER : { kind: 'work' }) };
};
