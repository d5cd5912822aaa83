import { join } from 'node:path';
import { MissingRole } from '../../app/run/missing-role';
import { describeProof, proofSummary } from './proof';
import { indent, withoutControlCodes } from './terminal';
import { messageOf } from '../../system/errors';
import { describeCost } from '../../record/cost';
import { RECORD_FILES } from '../../record/files';
import { summarise, type ReadableRun } from '../../record/runs';
import type { RunState } from '../../record/state';
import type { Asks } from '../../record/verdict';
import { commandLine, commandName } from '../../system/command-names';
import { shellWord } from '../../system/shell-word';
import { describeFinished } from '../../view/status';
import { workflowOf } from '../../workflows';

const EXIT_CODES = {
  pr_opened: 0,
  clear: 0,
  declined: 0,
  running: 0,
  blocked: 1,
  cancelled: 1,
  interrupted: 1,
  escalated: 3,
  waiting: 3,
};

/** The command that resumes the run with these flags. */
type Resume = (...flags: string[]) => string;

/** What happened, and what to do next. */
export function describeOutcome({ run, record, state }: ReadableRun): string {
  const { stop, started } = state;
  const { reportOnly } = workflowOf(state);
  const resume: Resume = (...flags) => commandLine('resume', shellWord(run), ...flags);
  const why = indent(stop?.reason ?? '', 2);
  const lines = ((): string[] => {
    if (reportOnly && stop?.status === 'clear') return [`clear: ${stop.reason}`];
    if (reportOnly && stop) {
      const gate = stop.status === 'blocked' ? `, by the gate ${stop.gate}` : '';
      return [`${stop.status} at ${state.stage}${gate}.`, why, `Next: ${reportOnly.advice}.`];
    }
    switch (state.status) {
      case 'pr_opened':
        if (state.pull) {
          return [
            `${describeFinished(true)}: ${state.pull.url} is proved, reviewed and ready (${describeCost(state.turns)}).`,
            state.asked
              ? `${state.asked} is asked to review it.`
              : 'Nobody was asked to review it: set `forge.reviewer`.',
            `To take up comments, new commits or a moved base: ${commandLine('revise', shellWord(started.request.id))}`,
          ];
        }
        return [
          `${describeFinished(false)}: ${state.branch} is proved and reviewed (${describeCost(state.turns)}).`,
          `Read its pull request text: ${join(record, RECORD_FILES.pullRequest)}`,
          `Then merge it yourself, in ${started.project}: git merge ${shellWord(state.branch ?? '')}`,
        ];
      case 'clear':
        return [`clear: ${stop?.reason} Read it: ${join(record, RECORD_FILES.spec)}`, `To build it: ${resume()}`];
      case 'escalated':
        return [
          `escalated at ${state.stage}: a person must decide.`,
          why,
          ...(stop?.options ?? []).map((option, index) => `  ${index + 1}. ${option}`),
          ...(stop?.asks
            ? [`Its spec: ${join(record, RECORD_FILES.spec)}`, `Approve it: ${resume(...approval(stop.asks))}`]
            : []),
          `Answer with: ${resume('--answer "your decision"')}`,
          `Or decline it: ${resume('--decline "the reason, for the requester"')}`,
        ];
      case 'declined':
        return [`declined: ${stop?.reason || 'no reason was given.'}`];
      case 'waiting':
        return [`waiting at ${state.stage}; no attempt was spent.`, why, `Once that has passed: ${resume()}`];
      case 'blocked':
        return [`blocked at ${state.stage}, by the gate ${stop?.gate}.`, why, ...nextStepsWhenBlocked(state, resume)];
      case 'running':
        return [
          `running, at ${state.stage}.`,
          `Look in with ${commandName('runs', shellWord(run))}, or stop it with ${commandName('cancel', shellWord(run))}.`,
        ];
      case 'cancelled':
      case 'interrupted':
        return [`${state.status} at ${state.stage}. Its work is kept. To go on: ${resume()}`];
    }
  })();
  if (state.pull && state.status !== 'pr_opened') lines.push(`Pull request: ${state.pull.url}`);
  return withoutControlCodes([...lines, ...describeProof(state), `Record: ${record}`].join('\n'));
}

const approval = (asks: Asks): string[] => ['--approve', ...asks.protected.map((file) => `--waive ${shellWord(file)}`)];

function nextStepsWhenBlocked({ stop, stage }: RunState, resume: Resume): string[] {
  if (stage === 'preflight') return ['No agent was started. Mend that, and run the request again.'];
  // The reason itself says what to do about a push, a conflict or a closed pull request.
  if (stop?.gate === 'ci' && !stop.checkout) return [];
  const ways = [`Send it back to the scoper, with fresh attempts: ${resume('--answer "what to do"')}`];
  if (stop?.gate === 'additive') ways.unshift(`Admit a file for this run: ${resume('--waive FILE')}`);
  if (stop?.gate === 'budget') ways.unshift(`Raise \`budget\` in the config, then: ${resume()}`);
  else if (stop?.gate === 'runtime') ways.unshift(`Give the agent one more try: ${resume()}`);
  else if (stop?.checkout) ways.unshift(`Mend it by hand in ${stop.checkout}, then: ${resume()}`);
  return ['You can:', ...ways.map((way) => `  - ${way}`)];
}

export function exitCodeOf({ status, stop }: RunState): number {
  return status === 'blocked' && stop?.gate === 'preflight' ? 2 : EXIT_CODES[status];
}

export function printOutcome(run: ReadableRun, json: boolean | undefined): void {
  const { stop } = run.state;
  console.log(
    json ? JSON.stringify({ ...summarise(run), ...proofSummary(run.state) }, null, 2) : `\n${describeOutcome(run)}`,
  );
  process.exitCode = exitCodeOf(run.state);
  if (json && process.exitCode === 2) console.error(`lineclear: ${withoutControlCodes(stop?.reason ?? '')}`);
}

/** A script that asked for JSON gets it even when no run could start. */
export async function withJsonOnError<Result>(
  json: boolean | undefined,
  start: () => Promise<Result>,
): Promise<Result> {
  try {
    return await start();
  } catch (error) {
    const gate = error instanceof MissingRole ? 'contract' : 'preflight';
    const summary = {
      run: null,
      status: 'blocked',
      stage: 'preflight',
      gate,
      reason: messageOf(error),
      branch: null,
      head: null,
      record: null,
      ...proofSummary(undefined),
    };
    if (json) console.log(JSON.stringify(summary, null, 2));
    throw error;
  }
}
