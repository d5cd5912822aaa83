import { reportDeadClaims } from '../../adapters/boards/claims';
import type { BoardState, RequestRow } from '../../record/board';
import { openBoard } from '../../app/board/open';
import { withoutControlCodes, table } from '../run/terminal';
import { terminalCommand } from '../../system/command-names';

/** Of the requests that nobody has picked, the table shows this many. */
const MAX_OPEN = 30;
const MAX_REASON = 200;

export async function requests(options: { json?: boolean; state?: BoardState }): Promise<void> {
  const { board, project, config } = await openBoard();
  const rows = (await board.rows(await reportDeadClaims(board, project))).filter(
    ({ state }) => state === (options.state ?? state),
  );
  for (const row of rows) if (row.state === 'pr_opened') row.pull_request = config.forge.kind !== 'local';
  if (options.json) return console.log(JSON.stringify(rows, null, 2));
  if (rows.length === 0)
    return console.log(`There is no ${options.state ? `${options.state} ` : ''}request in ${board.name}.`);
  const hidden = options.state ? [] : rows.filter(({ state }) => state === 'open').slice(MAX_OPEN);
  const shown = rows.toSpliced(MAX_OPEN, hidden.length);
  const [head, ...lines] = table([['ID', 'STATE', 'RANK', 'VOTES', 'REQUEST'], ...shown.map(cells)]).split('\n');
  console.log(head);
  for (const [index, { reason }] of shown.entries()) {
    console.log(lines[index]);
    if (reason) console.log(`    ${withoutControlCodes(reason).replace(/\s+/g, ' ').slice(0, MAX_REASON)}`);
  }
  if (hidden.length > 0)
    console.log(`\n${hidden.length} more are open. ${terminalCommand('requests --state open')} lists all.`);
}

function cells({ id, state, triage, votes, title }: RequestRow): string[] {
  return [id, state, String(triage?.rank ?? ''), String(votes), title].map((cell) => cell.replace(/\s+/g, ' '));
}
