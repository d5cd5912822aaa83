import { readDirective } from '../answers/directive';
import { isSpecOrCheck } from '../forbidden-changes';
import { NO_ANSWER, type ReadTurn } from './stage';
import { changesBetween } from '../../repo/changes';

export const readImplementTurn: ReadTurn = async (run, text, changes) => {
  const directive = readDirective(
    text,
    run.state.standing.verify || run.state.kept.includes('verify')
      ? ['escalate', 'rescope', 'blocked', 'dispute']
      : ['escalate', 'rescope', 'blocked'],
  );
  if (directive) return { answer: directive };

  if (changes.length === 0) {
    // Earlier work that was left as it is meets its gates again, so that a stop names the real fault.
    const earlier = await changesBetween(run.ports.store.repository, run.base.commit, run.state.work);
    if (earlier.every(({ path }) => isSpecOrCheck(run, path))) {
      const reason = 'The implementer changed no file that git would commit.';
      return { answer: text === '' ? NO_ANSWER : { kind: 'unusable', reason } };
    }
  }

  const { build } = run.config;
  if (build === undefined) return { answer: { kind: 'work' } };
  const { shell, agentClone } = run.ports;
  const capture = await shell.run({ command: build, label: 'build', purpose: 'setup' }, agentClone.place);
  if (capture.exit === 0 && !capture.timedOut)
    return { answer: { kind: 'work' }, changesAfterBuild: await agentClone.collect() };
  return {
    answer: { kind: 'unbuilt', reason: `\`build\` (${build}) failed:\n${capture.tail}` },
  };
};
