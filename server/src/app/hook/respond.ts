// Decides whether an event needs the engine. Most do not, so all that this file imports must load at once.
import { conversationFolder, readConversation, writeConversation } from './conversation';
import { readDiskState } from './disk-state';
import type { HookEvent } from './event';
import type { Job, Reply } from './job';
import { placeOf, type Place } from './place';

const start = async (job: Job): Promise<Reply> => (await import('./job')).startJob(job);

export async function respond(event: HookEvent): Promise<Reply> {
  if ((event.kind === 'before-tool' || event.kind === 'after-tool') && event.plans.length === 0) return {};
  const place = placeOf(event.cwd);
  if (!place) return {};
  const folder = conversationFolder(place, event.session);
  switch (event.kind) {
    case 'start':
    case 'prompt':
      return beforeTurn(event, place, folder);
    case 'stop':
      return atStop(event, place, folder);
    default:
      return start({ do: 'check-plans', place, folder, plans: event.plans, canSendBack: event.kind === 'before-tool' });
  }
}

/** What changed since the agent last stopped is the person's work, and joins the baseline. */
async function beforeTurn(event: HookEvent, place: Place, folder: string): Promise<Reply> {
  const known = readConversation(folder);
  if (event.kind === 'start' && event.isMidTurn && known.baseline) return {};
  const turn = event.kind === 'prompt' ? { sentBack: 0 } : undefined;
  const { head, isClean, stamp } = readDiskState(place);
  // A turn that was interrupted has not been judged yet.
  if (stamp === known.stamp || (known.turn && turn && known.baseline)) {
    writeConversation(folder, { ...known, turn });
    return {};
  }
  const baseline = head !== undefined && isClean ? { head, commit: head } : 'unknown';
  writeConversation(folder, { ...known, turn, stamp, baseline, judged: undefined });
  return head === undefined || isClean ? {} : start({ do: 'keep-baseline', place, folder });
}

async function atStop(event: Extract<HookEvent, { kind: 'stop' }>, place: Place, folder: string): Promise<Reply> {
  const known = readConversation(folder);
  const disk = readDiskState(place);
  const isUnchanged = known.stamp === undefined ? disk.isClean : disk.stamp === known.stamp;
  const hasWords = (known.turn?.sentBack ?? 0) > 0 || known.openPlans.length + event.plans.length > 0;
  const endTurn = (): void =>
    writeConversation(folder, { ...known, turn: undefined, openPlans: [], stamp: disk.stamp });
  if (disk.head === undefined || (isUnchanged && !hasWords)) {
    if (known.turn) endTurn();
    return {};
  }
  try {
    return await start({ do: 'judge-stop', place, folder, event, disk });
  } catch (error) {
    // A job that failed is not tried again on the same files.
    endTurn();
    throw error;
  }
}
