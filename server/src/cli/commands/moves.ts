import { after, type Details } from '../../model/board';
import { UserError } from '../../model/errors';
import { openOffice, type Office } from '../board/open';
import { refuseInsideStage } from '../run/find';
import { plain, word } from '../run/terminal';

export async function pick(given: string[]): Promise<void> {
  refuseInsideStage('`pick`');
  const { board, desk } = await openOffice();
  const [triage, picked] = await Promise.all([board.lastTriage(), board.standings()]);
  // All are looked at first, so that one mistyped id picks nothing.
  const picks = new Map<string, Details>();
  for (const each of given) {
    const { id, title } = await board.readWhole(each);
    const standing = picked.get(id);
    if (standing && standing.state !== 'queued') after(id, standing, 'pick', {});
    picks.set(id, { title, rank: triage?.shortlist.find((entry) => entry.id === id)?.rank });
  }
  for (const [id, details] of picks) {
    if (!picked.has(id)) await desk('`pick`').move(id, 'pick', details);
    console.log(plain(`${id} is queued: ${details.title}`));
  }
  console.log('`lineclear work` builds the queue.');
}

/** A request that was picked may since have been closed or deleted. */
async function idOf({ board }: Office, given: string): Promise<string> {
  const id = board.idOf(given);
  return id !== undefined && (await board.standing(id)).step > 0 ? id : (await board.readWhole(given)).id;
}

export async function requeue(given: string): Promise<void> {
  refuseInsideStage('`requeue`');
  const office = await openOffice();
  const id = await idOf(office, given);
  await office.desk('`requeue`').move(id, 'requeue');
  console.log(plain(`${id} is queued again, for a new run.`));
}

export async function done(given: string, { release, docs }: { release?: string; docs?: string }): Promise<void> {
  refuseInsideStage('`done`');
  if (docs !== undefined && !URL.canParse(docs)) throw new UserError(`--docs takes a URL, and "${docs}" is none.`);
  const office = await openOffice();
  const id = await idOf(office, given);
  await office.desk('`done`').move(id, 'done', { version: release, docs });
  console.log(plain(`${word(id)} is done.`));
}
