import picomatch from 'picomatch';
import { UserError } from '../../model/errors';
import { findingOf } from '../../record/hosted';
import type { Finding } from '../../record/verdict';
import { trialMerge } from '../../repo/merge';
import { Outage } from '../outage';
import { branchFor, requestOf, type Run } from '../run';
import { Conversation } from './conversation';
import { failuresOf } from './failures';
import { block, moved, refuseClosed } from './halt';
import { askApp } from './offer';
import type { Check, Pull, Pulls, Remote } from './port';
import { commandName } from '../../system/command-names';

/** A pull request at one moment. */
export interface Sight {
  pull: Pull;
  checks: Check[];
  /** For the implementer. */
  findings: Finding[];
  /** What is under way, and will end by itself. */
  underWay: string[];
  /** The CI that has not started, perhaps because this is a draft. */
  idle: string[];
  /** The hosted reviewers that were asked, and have yet to review. */
  unreviewed: string[];
}

const names = (checks: Check[]): string => checks.map(({ name }) => `"${name}"`).join(', ');

function noneIfRefused(error: unknown): Check[] {
  if (error instanceof UserError && !(error instanceof Outage)) return [];
  throw error;
}

/** `before` are the checks of the last head. A quick check that passes must not stand in for a slow one that failed. */
function readChecks(checks: Check[], before: Check[], maySkip: string[]): Pick<Sight, 'underWay' | 'idle'> {
  const say = (state: Check['state'], text: string, among = checks): string[] => {
    const found = among.filter((check) => check.state === state);
    return found.length > 0 ? [`${text}: ${names(found)}.`] : [];
  };
  const isExcused = picomatch(maySkip, { bash: true, dot: true });
  const isNeeded = ({ name }: Check): boolean => !maySkip.includes(name) && !isExcused(name);
  const needed = checks.filter(isNeeded);
  const owed = before.filter((old) => isNeeded(old) && !checks.some(({ name }) => name === old.name));
  const underWay = [
    ...say('pending', 'Still running'),
    ...say('halted', 'Cancelled, or waiting for a person to approve it; start it on the forge'),
  ];
  const idle = [
    ...say('absent', 'Required by the base branch, and not reported'),
    ...say('failed', 'Failed on the commit before, and not reported on this one', owed),
    ...say('skipped', 'Skipped, which is no pass (`forge.may_skip` names checks that need not run)', needed),
  ];
  if (underWay.length + idle.length === 0 && !checks.some(({ state }) => state === 'passed'))
    idle.push('No check has passed or started, which is not green. With no CI, set `forge.ci: false`.');
  return { underWay, idle };
}

/** Gives a function that looks at the pull request anew. It throws `Halt` for what no wait and no agent can mend. */
export function watch(run: Run, pulls: Pulls, remote: Remote, number: number): () => Promise<Sight> {
  const { state, config, ports, journal } = run;
  const [branch, base] = [branchFor(requestOf(run)), state.started.base.ref];
  const [mergeable, asked] = [new Set([run.base.commit]), new Set<string>()];
  const lastHead = [state.started.revision?.tip, ...state.offered].findLast((commit) => commit !== state.work);
  let before: Check[] | undefined;
  let hasRead = false;

  /** A forge's own `mergeable` lags, and Gitea's is false for any draft. */
  async function refuseConflict(baseTip: string | undefined): Promise<void> {
    if (baseTip === undefined) throw block(`The base branch ${base} is gone from the remote \`origin\`.`);
    if (mergeable.has(baseTip)) return;
    await remote.fetch(base);
    const { conflicts } = await trialMerge(ports.store.repository, state.work, baseTip);
    if (conflicts.length === 0) return void mergeable.add(baseTip);
    const files = [...new Set(conflicts.map(({ file }) => file))].join(', ');
    throw block(`${base} has moved, and conflicts in ${files}. ${commandName('revise', requestOf(run))} takes it up.`);
  }

  async function readReviews(pull: Pull, sight: Sight): Promise<void> {
    const conversation = await Conversation.read(pulls, pull, config.forge);
    const awaited = config.forge.hosted_reviewers.filter(({ login }) => !conversation.hasReviewed(login, state.work));
    for (const app of awaited) {
      if (!asked.has(app.login)) await askApp(app, { pulls, pull, conversation });
      asked.add(app.login);
      sight.unreviewed.push(`${app.login} has not reviewed ${state.work.slice(0, 12)}.`);
    }
    hasRead = true;
    // All findings go back together, since each round costs an attempt.
    if (awaited.length > 0 && sight.findings.length === 0) return;
    const taken = new Map(state.remarks.map(({ remark }) => [remark.id, remark]));
    const remarks = conversation
      .open()
      .filter((comment) => conversation.blocks(comment) || taken.get(comment.id)?.isFinding)
      .map((comment) => conversation.remarkOf(comment, ports.store.repository.prefix));
    const fresh = remarks.filter(({ id }) => !taken.has(id));
    if (fresh.length > 0) await journal.log({ type: 'remarked', remarks: fresh });
    sight.findings.push(...remarks.map(findingOf));
  }

  return async () => {
    const pull = await pulls.read(number);
    refuseClosed(pull);
    if (pull.base !== base) throw block(`${pull.url} now goes into ${pull.base}, and the proof is against ${base}.`);
    const { ci, may_skip: maySkip } = config.forge;
    const reading = pulls.checks(state.work, base);
    // With no CI, a token need not be able to read it. And a push of the last head may never have arrived.
    const checks = await (ci ? reading : reading.catch(noneIfRefused));
    before ??= ci && lastHead ? await pulls.checks(lastHead, base).catch(noneIfRefused) : [];
    const [tip, baseTip] = await remote.tips(branch, base);
    if (tip !== state.work) throw moved(run, tip);
    await refuseConflict(baseTip);

    const failed = checks.filter((check) => check.state === 'failed');
    // `ci: false` excuses silence, and never a failure.
    const waits = ci ? readChecks(checks, before, maySkip) : { underWay: [], idle: [] };
    const sight: Sight = { pull, checks, findings: await failuresOf(run, failed), unreviewed: [], ...waits };
    if (pull.head !== state.work) sight.underWay.push('The pull request does not show the push yet.');
    // While checks run, the conversation decides nothing, and reading it would spend the rate limit.
    else if (failed.length > 0 || sight.underWay.length === 0 || !hasRead) await readReviews(pull, sight);
    return sight;
  };
}
