import { checksFolder, specPath } from '../../model/layout';
import { changesBetween, type Change } from '../../repo/changes';
import { readDirective } from '../answers/directive';
import { requestOf, type Run } from '../run';
import { NO_ANSWER, type ReadTurn, type TurnResult } from './stage';

export const readImplementTurn: ReadTurn = async (run, text, changes) => {
  const directive = readDirective(
    text,
    run.state.standing.verify || run.state.kept.includes('verify')
      ? ['escalate', 'rescope', 'blocked', 'dispute']
      : ['escalate', 'rescope', 'blocked'],
  );
  if (directive) return { answer: directive, ...split(run, changes) };

  if (changes.length === 0) {
    // Earlier work that was left as it is meets its gates again, so that a stop names the real fault.
    const earlier = await changesBetween(run.ports.store.repository, run.base.commit, run.state.work);
    if (earlier.every((change) => isFrozen(run, change))) {
      const reason = 'The implementer changed no file that git would commit.';
      return { answer: text === '' ? NO_ANSWER : { kind: 'unusable', reason }, forbiddenChanges: [] };
    }
  }

  const { build } = run.config;
  if (build === undefined) return { answer: { kind: 'work' }, ...split(run, changes) };
  const { shell, agentClone } = run.ports;
  const capture = await shell.run({ command: build, label: 'build', purpose: 'setup' }, agentClone.place);
  if (capture.exit === 0 && !capture.timedOut)
    return { answer: { kind: 'work' }, ...split(run, await agentClone.collect()) };
  return {
    answer: { kind: 'unbuilt', reason: `\`build\` (${build}) failed:\n${capture.tail}` },
    ...split(run, changes),
  };
};

function isFrozen(run: Run, { path }: Change): boolean {
  return path === specPath(requestOf(run)) || path.startsWith(checksFolder(requestOf(run)));
}

function split(run: Run, changes: Change[]): Omit<TurnResult, 'answer'> {
  const own = changes.filter((change) => !isFrozen(run, change));
  // The spec and checks are untracked in its clone, so `git clean` removes them. They are simply put back.
  const forbiddenChanges = changes.filter((change) => isFrozen(run, change) && change.after !== undefined);
  return { files: own.map(({ path, after }) => [path, after]), forbiddenChanges };
}
