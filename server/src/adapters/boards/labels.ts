import type { BoardState } from '../../record/board';
import type { IssuesClient } from '../forges/service';
import type { Api } from '../hosting/api';
import { ignoreStatuses } from '../hosting/errors';
import type { RequestSource } from './backend';

const COLOURS = {
  queued: '0969da',
  in_progress: 'bf8700',
  blocked: 'cf222e',
  pr_opened: '8250df',
  done: '1a7f37',
  declined: '6e7781',
};
const nameOf = (state: BoardState): string => `lineclear/${state}`;

/** Shows each state as a label. Nothing is read from labels, so setting one by hand starts nothing. */
export function stateLabels(api: Api, { hasExclusiveLabels, removesLabelsById }: IssuesClient): RequestSource['show'] {
  let made: Promise<void> | undefined;

  const listLabels = (): Promise<{ id: number; name: string }[]> => api.list('GET /repos/{owner}/{repo}/labels');

  async function remove(id: string, state: BoardState): Promise<void> {
    const name = removesLabelsById
      ? (await listLabels()).find((label) => label.name === nameOf(state))?.id
      : nameOf(state);
    if (name === undefined) return;
    const label = { issue_number: id, name: String(name) };
    await api
      .call('DELETE /repos/{owner}/{repo}/issues/{issue_number}/labels/{name}', label)
      .catch(ignoreStatuses(404));
  }

  // All at the first pick, since racing runners could otherwise each make a label of the same name.
  async function make(): Promise<void> {
    const there = await listLabels();
    for (const [state, color] of Object.entries(COLOURS)) {
      const name = nameOf(state as BoardState);
      if (there.some((label) => label.name === name)) continue;
      const label = { name, color, description: 'Set by Lineclear', ...(hasExclusiveLabels && { exclusive: true }) };
      await api.call('POST /repos/{owner}/{repo}/labels', label).catch(ignoreStatuses(422));
    }
  }

  return async (id, from, to) => {
    if (to === 'open') return remove(id, from);
    await (made ??= make());
    await api.call('POST /repos/{owner}/{repo}/issues/{issue_number}/labels', {
      issue_number: id,
      labels: [nameOf(to)],
    });
    // An exclusive label replaces the others of its scope.
    if (!hasExclusiveLabels && from !== 'open') await remove(id, from);
  };
}
