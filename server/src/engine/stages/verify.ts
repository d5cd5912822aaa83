import { checksFolder } from '../../model/layout';
import { readDirective } from '../answers/directive';
import { requestOf } from '../run';
import { NO_ANSWER, type Take } from './stage';

export const takeVerify: Take = (run, text, changes) => {
  const folder = checksFolder(requestOf(run));
  const own = changes.filter(({ path }) => path.startsWith(folder));
  const silent = text === '' && changes.length === 0;
  return {
    answer: readDirective(text, ['blocked', 'escalate']) ?? (silent ? NO_ANSWER : { kind: 'work' }),
    files: own.map(({ path, after }) => [path, after]),
    trespass: changes.filter(({ path }) => !path.startsWith(folder)),
  };
};
