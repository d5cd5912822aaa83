import { confirm, isCancel } from '@clack/prompts';
import { writeCorrection } from '../../app/learn/write';
import { canAsk, indent, withoutControlCodes } from '../run/terminal';
import { UserError } from '../../system/errors';
import type { ReadableRun } from '../../record/runs';
import { commandLine } from '../../system/command-names';
import { shellWord } from '../../system/shell-word';
import { proposalsOf } from '../../view/proposals';

/** Shows what a run could teach, and keeps what a person names or says yes to. With no terminal, nothing is asked. */
export async function offerProposals(run: ReadableRun, take: string[] = []): Promise<void> {
  const proposals = await proposalsOf(run);
  const keep = async (index: number): Promise<void> => {
    const proposal = proposals[index];
    if (proposal)
      console.log(`Wrote ${await writeCorrection(run.state.started.project, { ...proposal, from: run.run })}`);
  };
  const unknown = take.find((number) => !proposals[Number(number) - 1]);
  if (unknown !== undefined)
    throw new UserError(`${run.run} has no proposal ${unknown}: it has ${proposals.length}. Nothing was written.`);
  for (const number of new Set(take)) await keep(Number(number) - 1);
  if (take.length > 0) return;
  if (proposals.length === 0) return console.log(`${run.run} has no correction to propose.`);

  const interactive = canAsk() && !process.env.LINECLEAR_STAGE;
  console.log('Proposed corrections:');
  for (const [index, { text, roles, paths }] of proposals.entries()) {
    const where = paths.length > 0 ? `, in ${paths.join(', ')}` : '';
    console.log(withoutControlCodes(`\n${index + 1}. For ${roles.join(', ')}${where}:\n${indent(text, 3)}`));
    const answer = interactive && (await confirm({ message: 'Keep this correction?', initialValue: false }));
    if (isCancel(answer)) return;
    if (answer) await keep(index);
  }
  if (!interactive)
    console.log(`\nTo keep one: ${commandLine('remember --from', shellWord(run.run), '--take NUMBER')}`);
}
