import { withoutAddresses } from '../../model/addresses';
import type { ListedRequest } from '../../model/board';
import { runtimeFor } from '../../model/config';
import type { Triage } from '../../record/board';
import { describeCost, spentUsd } from '../../record/cost';
import type { Usage } from '../../record/events';
import type { Ports } from '../../engine/ports';
import { checkAnswer, type TriageAnswer } from './answer';
import { triagePrompt, type RequestSummary, type TriagePromptContext } from './prompt';
import { rankInRounds } from './rounds';

const MAX_FINDINGS = 30;

/** Triage ended with no shortlist. */
export class TriageStopped extends Error {
  constructor(
    readonly status: 'blocked' | 'waiting',
    readonly gate: 'read-only' | 'shortlist' | 'runtime' | 'budget' | null,
    reason: string,
  ) {
    super(reason);
  }
}

export interface TriageJob extends TriagePromptContext {
  /** Triage can read the board, and nothing more. */
  board: { read(id: string): Promise<ListedRequest | undefined> };
  ports: Pick<Ports, 'agents' | 'agentClone' | 'secrets'>;
  base: string;
  claudeModel?: string;
  say(line: string): void;
}

/** Has the triage agent shortlist the open requests. A bad answer is sent back, up to `attempts` times. */
export async function rankBoard(job: TriageJob, open: ListedRequest[]): Promise<Triage> {
  const { config, base } = job;
  const { agents, agentClone, secrets } = job.ports;
  const runtime = runtimeFor(config, 'triage');
  const turns: { usage: Usage }[] = [];
  const redact = (text: string): string => withoutAddresses(secrets.redact(text));

  async function turn(
    cards: RequestSummary[],
    attempt: number,
    findings: string[],
  ): Promise<TriageAnswer | TriageStopped> {
    const usd = config.budget.usd - spentUsd(turns);
    const spent = `Triage has spent \`budget.usd\` (${describeCost(turns)}). Raise it, or close some requests.`;
    if (usd <= 0) throw new TriageStopped('blocked', 'budget', spent);
    const reply = await agents.ask({
      role: 'triage',
      request: 'triage',
      attempt,
      prompt: secrets.redactKnown(triagePrompt(job, cards, findings)),
      runtime,
      claudeModel: job.claudeModel,
      place: agentClone.place,
      usd,
      onActivity: () => undefined,
    });
    turns.push(reply);
    if (reply.kind === 'outage') throw new TriageStopped('waiting', null, reply.reason);
    if (reply.kind === 'over-budget') throw new TriageStopped('blocked', 'budget', reply.reason);
    const changed = (await agentClone.collect()).map(({ path }) => path);
    if (changed.length > 0) {
      await agentClone.prepare(base, base);
      return new TriageStopped('blocked', 'read-only', `Triage may only read, and it changed ${changed.join(', ')}.`);
    }
    if (reply.kind !== 'answer') return new TriageStopped('blocked', 'runtime', reply.reason);
    const answer = checkAnswer(reply.text, new Map(cards.map(({ id, votes }) => [id, votes])));
    if ('findings' in answer)
      return new TriageStopped('blocked', 'shortlist', redact(answer.findings.slice(0, MAX_FINDINGS).join('\n')));
    for (const entry of answer.shortlist) entry.reasons = entry.reasons.map(redact);
    for (const entry of answer.attention) entry.reason = redact(entry.reason);
    return answer;
  }

  async function ask(cards: RequestSummary[], label: string): Promise<TriageAnswer> {
    let findings: string[] = [];
    for (let attempt = 1; ; attempt++) {
      job.say(`Ranking ${cards.length} for ${label}${attempt > 1 ? `, attempt ${attempt}` : ''}.`);
      const answer = await turn(cards, attempt, findings);
      if (!(answer instanceof TriageStopped)) return answer;
      if (attempt >= config.attempts) throw answer;
      findings = answer.message.split('\n');
      job.say(`Sent back by ${answer.gate}: ${findings[0]}`);
    }
  }

  if (open.length > 0) await agentClone.prepare(base, base);
  const ranked = await rankInRounds(open, { read: (id) => job.board.read(id), redact, ask });
  return {
    at: new Date().toISOString(),
    considered: open.length,
    scripted: /scripted/i.test(agents.vendor(runtime)),
    cost: describeCost(turns),
    ...ranked,
  };
}
