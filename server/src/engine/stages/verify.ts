import { readDirective } from '../answers/directive';
import { requestOf, subjectOf } from '../run';
import { NO_ANSWER, type ReadTurn } from './stage';
import { checksFolder } from '../../model/layout';
import { declarationOf } from '../../workflows';

export const readVerifyTurn: ReadTurn = async (run, text, changes) => {
  const directive = readDirective(text, ['blocked', 'escalate']);
  if (directive?.kind === 'blocked' && declarationOf(run.state, 'verify')?.reproduces)
    return { answer: { ...directive, reason: `The bug could not be reproduced: ${directive.reason}` } };
  const { head, request } = await subjectOf(run);
  const folder = checksFolder(requestOf(run));
  const earlier = (await head.list()).some((path) => path.startsWith(folder));
  const needsChecks = request?.spec.acceptance.some(({ kind, tests }) => kind !== 'manual' && tests.length === 0);
  const silent = text === '' && changes.length === 0 && !earlier && needsChecks;
  return { answer: directive ?? (silent ? NO_ANSWER : { kind: 'work' }) };
};
