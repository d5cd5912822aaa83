import { notifyOnError } from '../../app/board/unattended';
import { workQueue, type WorkOptions } from '../../app/board/work';
import { refuseInsideStage } from '../../app/run/find';
import { exitCodeOf } from '../run/outcome';
import { withoutControlCodes } from '../run/terminal';
import { describeCost } from '../../record/cost';
import { summarise, type ReadableRun } from '../../record/runs';
import { commandName } from '../../system/command-names';

export async function work(options: WorkOptions & { json?: boolean }): Promise<void> {
  refuseInsideStage('`work`');
  const say = (line: string): void => console[options.json ? 'error' : 'log'](withoutControlCodes(line));
  const onEnd = (ended: ReadableRun[]): void => {
    if (options.json) console.log(JSON.stringify(ended.map(summarise), null, 2));
  };
  const { runs, unstarted, left, budget, haltedBy } = await notifyOnError('work', () =>
    workQueue(options, { say, onEnd }),
  );
  const opened = runs.filter(({ state }) => state.status === 'pr_opened').length;
  const cost = describeCost(runs.flatMap(({ state }) => state.turns));
  const count = runs.length + unstarted;
  const scripted = runs.some(({ state }) => state.started.scripted) ? ' The agent is scripted.' : '';
  say(
    count + left === 0
      ? `The queue is empty. ${commandName('pick', 'ID')} adds to it.`
      : `${opened} of ${count} ready for review (${cost}), and ${left} still queued.${scripted}`,
  );
  if (opened < runs.length) say(`${commandName('runs', 'RUN')} shows why one stopped, and how to go on.`);
  if (haltedBy) say(`No more were started, since what stopped ${haltedBy} would stop them too.`);
  if (left > 0 && budget.isSpent)
    say(`What is left of $${budget.total} would not cover another run's $${budget.share}.`);
  const codes = [...runs.map(({ state }) => exitCodeOf(state)), unstarted > 0 ? 1 : 0];
  process.exitCode = [2, 3, 1].find((code) => codes.includes(code)) ?? 0;
}
