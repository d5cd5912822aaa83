import { basename, join } from 'node:path';
import { notify } from '../../adapters/notices/notify';
import { openBoard } from '../../app/board/open';
import { notifyOnError } from '../../app/board/unattended';
import { withCancel } from '../../app/run/signals';
import { askTriageAgent } from '../../app/triage/ask';
import { TriageStopped } from '../../app/triage/triage';
import { indent, withoutControlCodes } from '../run/terminal';
import type { Triage } from '../../record/board';
import { runsFolder, stateFolder } from '../../record/home';
import { commandLine } from '../../system/command-names';
import { shellWord } from '../../system/shell-word';
import { counted } from '../../view/prose';

export function triage({ json }: { json?: boolean }): Promise<void> {
  return notifyOnError('triage', () => rankAndKeep(json));
}

async function rankAndKeep(json: boolean | undefined): Promise<void> {
  const context = await openBoard();
  const tell = (event: string, message: string): Promise<unknown> =>
    notify(context.config, context.project, { event, message });
  const record = join(stateFolder(), 'triage', basename(runsFolder(context.project)), `triage.${Date.now()}`);
  try {
    const result = await withCancel((signal) =>
      askTriageAgent(context, record, signal, (line) => console.error(withoutControlCodes(line))),
    );
    // Printed first: it has been paid for, even if the board cannot keep it.
    console.log(json ? JSON.stringify(result, null, 2) : withoutControlCodes(describe(result)));
    await context.board.saveTriage(result);
    if (result.shortlist.length + result.attention.length > 0) await tell('shortlist', describe(result));
  } catch (error) {
    if (!(error instanceof TriageStopped)) throw error;
    const { status, gate, message: reason } = error;
    if (json) console.log(JSON.stringify({ status, gate, reason, record }, null, 2));
    const how = status === 'waiting' ? 'is waiting. Try again once this has passed:' : `is blocked, by ${gate}:`;
    console.error(
      withoutControlCodes(
        `Triage ${how}\n${indent(reason, 2)}\nThe last shortlist stands. The agent's output: ${record}`,
      ),
    );
    await tell(status, `Triage ${how} ${reason}`);
    process.exitCode = status === 'waiting' ? 3 : 1;
  }
}

function describe({ considered, shortlist, attention, cost, scripted }: Triage): string {
  if (considered === 0) return 'No request is open, so there is nothing to rank.';
  const entries = shortlist.map(({ rank, id, title, score, votes, duplicates, fit, additive, reasons }) => {
    const also = duplicates.length > 0 ? `; also asked in ${duplicates.join(', ')}` : '';
    const facts = `score ${score}; ${counted(votes, 'vote')}; fit ${fit}; additive: ${additive}${also}`;
    return `${String(rank).padStart(2)}. ${id}: ${title}\n${indent([facts, ...reasons].join('\n'), 4)}`;
  });
  return [
    `${shortlist.length} of ${considered} open requests made the shortlist (${cost}).${scripted ? ' The agent is scripted.' : ''}`,
    ...entries,
    attention.length > 0 &&
      ['Read these yourself:', ...attention.map(({ id, title, reason }) => `  ${id}: ${title}\n    ${reason}`)].join(
        '\n',
      ),
    shortlist[0] && `Nothing is picked. To queue the first: ${commandLine('pick', shellWord(shortlist[0].id))}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
