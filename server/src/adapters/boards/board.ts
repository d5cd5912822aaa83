import {
  BadRequest,
  byQueueOrder,
  UNPICKED,
  type MoveDetails,
  type ListedRequest,
  type RequestStatus,
} from '../../model/board';
import { BOARD_STATES, rankingSchema, triageSchema, type RequestRow, type Triage } from '../../record/board';
import { requestStatusOf, requestStatuses, tryMove } from './moves';
import type { BoardBackend } from './backend';
import { commandName } from '../../system/command-names';

/** What a runner may do with a board. It cannot pick, requeue or mark done, and cannot read requesters' e-mail addresses. */
export class Board {
  readonly #backend: BoardBackend;

  constructor(backend: BoardBackend) {
    this.#backend = backend;
  }

  get name(): string {
    return this.#backend.source.name;
  }

  idOf(given: string): string | undefined {
    return this.#backend.source.idOf(given);
  }

  read(id: string): Promise<ListedRequest | undefined> {
    return this.#backend.source.read(id);
  }

  /** Throws unless the request is there, and can be run. */
  async readRunnable(given: string): Promise<ListedRequest> {
    const id = this.idOf(given);
    const request = id === undefined ? undefined : await this.read(id);
    if (!request)
      throw new BadRequest(`There is no request "${given}" in ${this.name}. ${commandName('requests')} lists them.`);
    if (request.problem) throw new BadRequest(request.problem);
    return request;
  }

  status(id: string): Promise<RequestStatus> {
    return requestStatusOf(this.#backend, id);
  }

  /** The status of each request that a person has picked. With `id`, only that request's. */
  async statuses(id?: string): Promise<Map<string, RequestStatus>> {
    return new Map([...(await requestStatuses(this.#backend, id))].filter(([, { state }]) => state !== 'open'));
  }

  /** The requests that nobody has picked. */
  async open(): Promise<ListedRequest[]> {
    const [listed, picked] = await Promise.all([this.#backend.source.list(true), this.statuses()]);
    return listed.filter(({ id, problem }) => !picked.has(id) && !problem);
  }

  /** By state, then by place in the queue or on the shortlist, then by votes. */
  async rows(picked: ReadonlyMap<string, RequestStatus>): Promise<RequestRow[]> {
    const [listed, triage] = await Promise.all([this.#backend.source.list(false), this.lastTriage()]);
    const requests = new Map(listed.map((request) => [request.id, request]));
    for (const [id, { title, url }] of picked)
      if (!requests.has(id)) requests.set(id, { id, title, url, body: '', votes: 0 });
    const rankings = new Map(
      triage?.shortlist.map((entry) => [entry.id, { ...rankingSchema.parse(entry), scripted: triage.scripted }]),
    );
    const status = (id: string): RequestStatus => picked.get(id) ?? { ...UNPICKED, rank: rankings.get(id)?.rank };
    return [...requests.values()]
      .map(({ id, title, votes, url = null, file = null, problem }) => {
        const { state, reason = problem ?? null, run = null } = status(id);
        return { id, title, state, reason, votes, url, file, run, triage: rankings.get(id) ?? null };
      })
      .sort(
        (one, other) =>
          BOARD_STATES.indexOf(one.state) - BOARD_STATES.indexOf(other.state) ||
          byQueueOrder(status(one.id), status(other.id)) ||
          other.votes - one.votes ||
          one.id.localeCompare(other.id, 'en', { numeric: true }),
      );
  }

  /** Takes the first of the queue. Of any number of runners, one gets each request. */
  async claimNext(details: MoveDetails): Promise<string | undefined> {
    if (this.#backend.ledger.claim) return this.#backend.ledger.claim(details);
    const queue = [...(await this.statuses())].filter(([, { state }]) => state === 'queued');
    for (const [id, status] of queue.sort(([, one], [, other]) => byQueueOrder(one, other))) {
      if (await tryMove(this.#backend, id, status, 'claim', details)) return id;
    }
    return undefined;
  }

  claim(id: string, status: RequestStatus, details: MoveDetails): Promise<RequestStatus | undefined> {
    return tryMove(this.#backend, id, status, 'claim', details);
  }

  /** Ends a claim. Does nothing once the request has passed to another. */
  async release(id: string, claim: string, move: 'block' | 'deliver', details: MoveDetails): Promise<void> {
    const status = await this.status(id);
    if (status.state === 'in_progress' && status.claim === claim)
      await tryMove(this.#backend, id, status, move, details);
  }

  async lastTriage(): Promise<Triage | undefined> {
    const entry = (await this.#backend.ledger.read('triage', 'last')).get('last');
    return entry && triageSchema.parse(entry);
  }

  async saveTriage(triage: Triage): Promise<void> {
    const { ledger } = this.#backend;
    const next = async (): Promise<number> => ((await ledger.read('triage', 'last')).get('last')?.step ?? 0) + 1;
    while (!(await ledger.append('triage', 'last', { ...triage, step: await next() })));
  }
}
