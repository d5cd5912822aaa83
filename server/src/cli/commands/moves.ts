import { claimHolder } from '../../adapters/boards/claims';
import { checkRelease, findOnBoard, openBoard, type ReleaseOptions } from '../../app/board/open';
import { refuseInsideStage } from '../../app/run/find';
import { secretsOf } from '../../app/session';
import { withoutControlCodes } from '../run/terminal';
import { statusAfterMove, type MoveDetails } from '../../model/board';
import { UserError } from '../../system/errors';
import { commandLine, commandName } from '../../system/command-names';
import { shellWord } from '../../system/shell-word';

export async function pick(given: string[], { allowEdits }: { allowEdits?: boolean }): Promise<void> {
  refuseInsideStage('`pick`');
  const { board, humanActions, project, config } = await openBoard();
  const [triage, picked] = await Promise.all([board.lastTriage(), board.statuses()]);
  const secrets = await secretsOf(project, config);
  // All are looked at first, so that one mistyped id picks nothing.
  const picks = new Map<string, MoveDetails>();
  for (const each of given) {
    const { id, title, url } = await board.readRunnable(each);
    const standing = picked.get(id);
    if (standing && standing.state !== 'queued') statusAfterMove(id, standing, 'pick', {});
    if (standing?.state === 'queued' && allowEdits && !standing.allowEdits)
      throw new UserError(
        `"${id}" is queued already, with no approval. ${commandName('run', shellWord(id), '--allow-edits')} builds it with one.`,
      );
    picks.set(id, {
      title: secrets.redact(title),
      url,
      allowEdits,
      rank: triage?.shortlist.find((entry) => entry.id === id)?.rank,
    });
  }
  for (const [id, details] of picks) {
    if (picked.get(id)?.state !== 'queued') await humanActions('`pick`').move(id, 'pick', details);
    console.log(
      withoutControlCodes(`${id} is queued${allowEdits ? ', with its edits approved' : ''}: ${details.title}`),
    );
  }
  console.log(`${commandName('work')} builds the queue.`);
}

export async function requeue(
  given: string,
  { force, allowEdits }: { force?: boolean; allowEdits?: boolean },
): Promise<void> {
  refuseInsideStage('`requeue`');
  const context = await openBoard();
  const [id, { state, claim = '', reason }] = await findOnBoard(context, given);
  if (state === 'in_progress' && !(await claimHolder(context.project, claim))) {
    if (!force)
      throw new UserError(`Another machine holds "${id}". ${reason} If you know that its run is dead, add --force.`);
    await context.board.release(id, claim, 'block', { reason: 'A person took it from a dead run.' });
  }
  await context.humanActions('`requeue`').move(id, 'requeue', { allowEdits });
  console.log(withoutControlCodes(`${id} is queued again, for a new run.`));
}

export async function done(given: string, { release, docs }: ReleaseOptions): Promise<void> {
  refuseInsideStage('`done`');
  checkRelease({ release, docs });
  const context = await openBoard();
  const [id, { state }] = await findOnBoard(context, given);
  // One that was finished by hand was never picked, so the board has yet to keep its title.
  const request = state === 'open' ? await context.board.readRunnable(id) : undefined;
  const named = request && {
    title: (await secretsOf(context.project, context.config)).redact(request.title),
    url: request.url,
  };
  await context.humanActions('`done`').move(id, 'done', { ...named, version: release, docs });
  console.log(
    withoutControlCodes(`${id} is done. To tell those who asked: ${commandLine('notify-requesters', shellWord(id))}`),
  );
}
