import { createHash } from 'node:crypto';
import type { Usage } from '../../record/events';

/** A cycle of up to this many actions, repeated this often with nothing between, is going nowhere. */
const LONGEST_CYCLE = 4;
const REPEATS = 12;

export interface Trouble {
  kind: 'failed' | 'outage' | 'over-budget';
  reason: string;
}

const OUTAGE_STATUS = /\b(?:status|error|http|code)\W{0,3}(?:code\W{0,3})?([45]\d\d)\b/i;
const OUTAGE_WORDS =
  /rate.?limit|usage limit|hit your.{0,20}limit|too many requests|quota|credit balance|overloaded|high demand|at capacity|unavailable|internal server|bad gateway|unauthori[sz]ed|authenticat|api.?key|not logged in|\/login|(sign|log) ?in again|token.{0,30}(expired|refresh)|refresh.{0,10}token|connect(ion|ed)?\b|ECONN|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|timed out|socket|sending request/i;

/** An error that time or a new sign-in will mend is an outage. One in the request itself is a failure. */
export function troubleFrom(message: string, status = Number(OUTAGE_STATUS.exec(message)?.[1])): Trouble {
  const passing = status
    ? status >= 500 || [401, 402, 403, 408, 429].includes(status) || /credit balance|usage limit/i.test(message)
    : OUTAGE_WORDS.test(message);
  return { kind: passing ? 'outage' : 'failed', reason: message };
}

/** What an agent has said and spent so far. */
export class Transcript {
  text = '';
  model: string | undefined;
  usage: Usage = {};
  /** Whether the agent said that its turn was over. */
  complete = false;
  trouble: Trouble | undefined;
  /** Whether the agent must be ended now. */
  stopped = false;
  /** Requests to the model that came to nothing since the last one that did. */
  setbacks = 0;
  private recent: string[] = [];

  constructor(
    private readonly usd: number,
    readonly say: (line: string) => void,
  ) {}

  act(tool: string, input: Record<string, unknown> = {}): void {
    const { command, pattern, file_path, filePath, path, sql } = input;
    const subject = [command, pattern, sql, file_path, filePath, path].find((value) => typeof value === 'string') ?? '';
    this.say(`${tool} ${subject}`);
    const key = createHash('sha256')
      .update(JSON.stringify([tool, { ...input, description: undefined }]))
      .digest('hex');
    this.recent = [...this.recent.slice(1 - LONGEST_CYCLE * REPEATS), key];
    for (let length = 1; length <= LONGEST_CYCLE; length++) {
      const last = this.recent.slice(-length * REPEATS);
      if (last.length === length * REPEATS && last.every((one, index) => one === last[index % length])) {
        const reason = `It made no progress: it did the same thing ${REPEATS} times in a row (${tool} ${subject}).`;
        this.stop({ kind: 'over-budget', reason });
      }
    }
  }

  /** Adds to the usage. Agents print 0 for what they do not know, so 0 is left out. */
  spend(more: Usage): void {
    for (const key of ['inputTokens', 'outputTokens', 'usd'] as const) {
      if (more[key]) this.usage[key] = (this.usage[key] ?? 0) + more[key];
    }
  }

  /** For an agent that is about to go on, and has no cost limit of its own. */
  holdToBudget(): void {
    if ((this.usage.usd ?? 0) >= this.usd) this.stop(this.outOfMoney());
  }

  outOfMoney(): Trouble {
    return { kind: 'over-budget', reason: `It spent the $${this.usd.toFixed(2)} that was left of \`budget.usd\`.` };
  }

  stop(trouble: Trouble): void {
    if (!this.stopped) this.trouble = trouble;
    this.stopped = true;
  }
}
