import type { DrillResult } from '../../app/drill/drill';
import { runDrill } from '../../app/drill/run-drill';
import { withCancel } from '../../app/run/signals';
import { firstSentence } from '../../view/prose';

const LABELS = { caught: 'caught', missed: 'MISSED', 'not-applicable': 'n/a' };

export async function drill({ json }: { json?: boolean }): Promise<void> {
  const say = json ? console.error : console.log;
  const results = await withCancel((signal) => runDrill(signal, say, (result) => say(describe(result))));
  if (!results) {
    console.error('The drill was cancelled.');
    process.exitCode = 1;
    return;
  }

  const count = (outcome: DrillResult['outcome']): number =>
    results.filter((result) => result.outcome === outcome).length;
  say(`\n${count('caught')} caught, ${count('missed')} missed, ${count('not-applicable')} not applicable.`);
  if (json) console.log(JSON.stringify(results, null, 2));
  process.exitCode = count('missed') > 0 ? 1 : 0;
}

function describe({ fault, gate, outcome, planted, detail }: DrillResult): string {
  const head = `${LABELS[outcome].padEnd(7)} ${gate.padEnd(10)} ${fault}`;
  // The rest of a finding tells an agent how to mend the fault, and would read as a task for the user.
  const said = outcome === 'caught' ? firstSentence(detail) : detail.split('\n', 1)[0];
  return `${head}${planted ? `: ${planted}` : ''}\n${' '.repeat(19)}${said}`;
}
