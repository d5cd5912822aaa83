import picomatch from 'picomatch';
import { headOf } from '../../record/state';
import { UserError } from '../../system/errors';
import { trialMerge } from '../../repo/merge';
import { commandName } from '../../system/command-names';
import { Outage } from '../outage';
import { branchFor, requestOf, type Run } from '../run';
import { Conversation } from './conversation';
import { hasReviewed } from './hosted-review';
import type { CiCheck, Comment, HostedForge, Pull, Pulls, Remote } from './port';
import type { HostedReviewer } from './review-requests';
import { blocked, branchMoved, requireOpen, waiting } from './stop';

/** A pull request at one moment. */
export interface PullRequestSnapshot {
  pull: Pull;
  checks: CiCheck[];
  failed: CiCheck[];
  /** Sentences on what is under way, and will end by itself. */
  running: string[];
  /** Sentences on the CI that has not started, perhaps because this is a draft. */
  notStarted: string[];
  /** Absent while it could decide nothing. */
  conversation?: Conversation;
  /** The hosted reviewers that have yet to review this commit. */
  awaitedReviewers: HostedReviewer[];
  /** The comments that the implementer must fix or answer. */
  objections: Comment[];
}

export const needsImplementer = ({ failed, objections }: PullRequestSnapshot): boolean =>
  failed.length + objections.length > 0;

/** One sentence for each thing that the pull request still waits for. */
export function waitsOf({ pull, running, notStarted, awaitedReviewers }: PullRequestSnapshot): string[] {
  const reviews = awaitedReviewers.map(({ login }) => `${login} has not reviewed ${pull.head.slice(0, 12)}.`);
  return [...running, ...notStarted, ...reviews];
}

function noneIfRefused(error: unknown): CiCheck[] {
  if (error instanceof UserError && !(error instanceof Outage)) return [];
  throw error;
}

/** `previous` are the checks of the head before. A quick check that passes must not stand in for a slow one that failed. */
function unfinishedChecks(
  checks: CiCheck[],
  previous: CiCheck[],
  maySkip: string[],
): Pick<PullRequestSnapshot, 'running' | 'notStarted'> {
  const sentence = (state: CiCheck['state'], text: string, among = checks): string[] => {
    const names = among.filter((check) => check.state === state).map(({ name }) => `"${name}"`);
    return names.length > 0 ? [`${text}: ${names.join(', ')}.`] : [];
  };
  const isExcused = picomatch(maySkip, { bash: true, dot: true });
  const isNeeded = ({ name }: CiCheck): boolean => !maySkip.includes(name) && !isExcused(name);
  const unreported = previous.filter((old) => isNeeded(old) && !checks.some(({ name }) => name === old.name));
  const running = [
    ...sentence('pending', 'Still running'),
    ...sentence('halted', 'Cancelled, or waiting for a person to approve it; start it on the forge'),
  ];
  const notStarted = [
    ...sentence('absent', 'Required by the base branch, and not reported'),
    ...sentence('failed', 'Failed on the commit before, and not reported on this one', unreported),
    ...sentence(
      'skipped',
      'Skipped, which is no pass (`forge.may_skip` names checks that need not run)',
      checks.filter(isNeeded),
    ),
  ];
  if (running.length + notStarted.length === 0 && !checks.some(({ state }) => state === 'passed'))
    notStarted.push('No check has passed or started, which is not green. With no CI, set `forge.ci: false`.');
  return { running, notStarted };
}

/** Reads the run's pull request, and changes nothing on the forge. Throws `ForgeStop` for what no wait or agent can mend. */
export class PullRequestReader {
  /** The base's heads that are known not to conflict with the work. */
  private readonly mergeable: Set<string>;
  private previousChecks?: CiCheck[];
  private hasReadConversation = false;

  private constructor(
    private readonly run: Run,
    private readonly pulls: Pulls,
    private readonly remote: Remote,
    private readonly number: number,
  ) {
    this.mergeable = new Set([run.base.commit]);
  }

  static async open(run: Run, forge: HostedForge): Promise<PullRequestReader> {
    if (!run.state.pull) throw new Error('The run has opened no pull request.');
    return new PullRequestReader(run, await forge.pulls(), await forge.remote(), run.state.pull.number);
  }

  async read(): Promise<PullRequestSnapshot> {
    const { run } = this;
    const [head, base] = [headOf(run.state), run.state.started.base.ref];
    const pull = await this.pulls.read(this.number);
    requireOpen(pull);
    if (pull.base !== base) throw blocked(`${pull.url} now goes into ${pull.base}, and the proof is against ${base}.`);
    const ci = await this.readChecks();
    const [tip, baseTip] = await this.remote.tips(branchFor(requestOf(run)), base);
    if (tip !== head) throw branchMoved(run, tip);
    await this.requireNoConflict(baseTip);
    const unreadable = ci.checks.find(({ state }) => state === 'failed-unreadable');
    if (unreadable) throw waiting(`On ${pull.url}, ${unreadable.name} failed. ${unreadable.summary ?? ''}`);

    const snapshot: PullRequestSnapshot = { pull, ...ci, awaitedReviewers: [], objections: [] };
    if (pull.head !== head)
      return { ...snapshot, running: [...ci.running, 'The pull request does not show the push yet.'] };
    // While checks run, the conversation decides nothing, and reading it would spend the rate limit.
    if (this.hasReadConversation && ci.running.length > 0 && ci.failed.length === 0) return snapshot;
    return { ...snapshot, ...(await this.readReviews(pull, ci.failed.length > 0)) };
  }

  private async readChecks(): Promise<Pick<PullRequestSnapshot, 'checks' | 'failed' | 'running' | 'notStarted'>> {
    const { started, offered } = this.run.state;
    const head = headOf(this.run.state);
    const { ci, may_skip: maySkip } = this.run.config.forge;
    const reading = this.pulls.checks(head, started.base.ref);
    // With `ci: false`, the token need not be able to read checks. A failure that it does read still counts.
    const checks = await (ci ? reading : reading.catch(noneIfRefused));
    const failed = checks.filter(({ state }) => state === 'failed');
    if (!ci) return { checks, failed, running: [], notStarted: [] };

    // The forge refuses a commit whose push never arrived.
    const previousHead = [started.revision?.tip, ...offered].findLast((commit) => commit !== head);
    this.previousChecks ??= previousHead
      ? await this.pulls.checks(previousHead, started.base.ref).catch(noneIfRefused)
      : [];
    return { checks, failed, ...unfinishedChecks(checks, this.previousChecks, maySkip) };
  }

  /** Git is asked, since a forge's own `mergeable` lags, and may be false for any draft. */
  private async requireNoConflict(baseTip: string | undefined): Promise<void> {
    const { state, ports } = this.run;
    const base = state.started.base.ref;
    if (baseTip === undefined) throw blocked(`The base branch ${base} is gone from the remote \`origin\`.`);
    if (this.mergeable.has(baseTip)) return;
    await this.remote.fetch(base);
    const { conflicts } = await trialMerge(ports.store.repository, headOf(state), baseTip);
    if (conflicts.length === 0) return void this.mergeable.add(baseTip);
    const files = [...new Set(conflicts.map(({ file }) => file))].join(', ');
    throw blocked(
      `${base} has moved, and conflicts in ${files}. ${commandName('revise', requestOf(this.run))} takes it up.`,
    );
  }

  private async readReviews(
    pull: Pull,
    hasFailedCheck: boolean,
  ): Promise<Pick<PullRequestSnapshot, 'conversation' | 'awaitedReviewers' | 'objections'>> {
    const { state, config } = this.run;
    const conversation = await Conversation.read(this.pulls, pull, config.forge);
    this.hasReadConversation = true;
    const awaitedReviewers = config.forge.hosted_reviewers.filter(
      ({ login }) => !hasReviewed(conversation.by(login), headOf(state)),
    );
    // Each round costs an attempt, so findings are held until every reviewer has given theirs.
    if (awaitedReviewers.length > 0 && !hasFailedCheck) return { conversation, awaitedReviewers, objections: [] };
    const isKnownFinding = (id: string): boolean =>
      state.remarks.some(({ remark }) => remark.id === id && remark.isFinding);
    const objections = conversation
      .open()
      .filter((comment) => conversation.blocks(comment) || isKnownFinding(comment.id));
    return { conversation, awaitedReviewers, objections };
  }
}
