import type { Usage } from '../../record/events';
import { sha256 } from '../../system/text';

/** A cycle of up to this many actions, repeated this often with nothing between, is going nowhere. */
const LONGEST_CYCLE = 4;
const REPEATS = 12;
const LONGEST_PAUSE_MS = 90_000;
/** A service may ask for any pause, even one that ends past the last valid date. */
const YEAR_MS = 365 * 24 * 3_600_000;

/** Why a turn gave no answer. `failed` spends an attempt; after an `outage` the run waits, and spends none. */
export interface Failure {
  kind: 'failed' | 'outage' | 'over-budget';
  reason: string;
}

/** What an agent has said and spent so far. */
export class Transcript {
  text = '';
  model: string | undefined;
  usage: Usage = {};
  /** Whether the agent said that its turn was over. */
  complete = false;
  /** Whether its answer is whole, whatever the program's exit code. */
  answered = false;
  /** Whether the model has said or done anything. */
  worked = false;
  failure: Failure | undefined;
  /** Why the latest request to the model failed, while the program is waiting to send it again. */
  retrying: string | undefined;
  /** Whether the agent must be ended now. */
  stopped = false;
  private recent: string[] = [];

  constructor(
    private readonly usd: number,
    readonly say: (line: string) => void,
  ) {}

  /** Notes that the model has replied. */
  progress(): void {
    this.worked = true;
    this.retrying = undefined;
  }

  /** The program will send a failed request again after this long. A run does not sit through a long pause: it waits. */
  retry(reason: string, milliseconds = 0): void {
    this.retrying = reason;
    if (milliseconds <= LONGEST_PAUSE_MS) return;
    const time = new Date(Date.now() + Math.min(milliseconds, YEAR_MS)).toISOString().slice(0, 16).replace('T', ' ');
    this.stop({ kind: 'outage', reason: `${reason}\nThe service says to try again at ${time} UTC.` });
  }

  act(tool: string, input: Record<string, unknown> = {}): void {
    const { command, pattern, file_path, filePath, path, sql } = input;
    const subject = [command, pattern, sql, file_path, filePath, path].find((value) => typeof value === 'string') ?? '';
    this.progress();
    this.say(`${tool} ${subject}`);
    const key = sha256(JSON.stringify([tool, { ...input, description: undefined }]));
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

  outOfMoney(): Failure {
    return { kind: 'over-budget', reason: `It spent the $${this.usd.toFixed(2)} that was left of \`budget.usd\`.` };
  }

  stop(failure: Failure): void {
    if (!this.stopped) this.failure = failure;
    this.stopped = true;
  }
}
