import { createInterface } from 'node:readline';
import * as z from 'zod';
import type { Checkout, Job, Running } from '../../../engine/ports';
import { timerDelay } from '../../../system/deadline';
import { MARK, type Answer, type Request } from './protocol';

const ANSWER = z.object({
  passes: z.number(),
  failures: z.array(
    z.object({ file: z.string().optional(), name: z.string(), title: z.string().optional(), message: z.string() }),
  ),
  isFresh: z.boolean().optional(),
});

function answerIn(line: string): Answer | undefined {
  try {
    return ANSWER.parse(JSON.parse(line.slice(MARK.length)));
  } catch {
    return undefined;
  }
}

/** One start of the driver, in the sandbox. */
export class Session {
  readonly running: Promise<Running | undefined>;
  private readonly ended: Promise<undefined>;
  private onAnswer?: (answer: Answer | undefined) => void;

  constructor(checkout: Checkout, job: Job) {
    let talk: (running: Running) => void = () => undefined;
    const started = new Promise<Running>((resolve) => (talk = resolve));
    this.ended = checkout.run({ ...job, talk }).then(() => undefined);
    this.running = Promise.race([started, this.ended]);
    void started.then(({ output }) =>
      createInterface(output)
        .on('error', () => undefined)
        .on('line', (line) => line.startsWith(MARK) && this.onAnswer?.(answerIn(line))),
    );
    // Whoever asks or closes next gets the error.
    this.running.catch(() => undefined);
  }

  /** Undefined when the driver has ended, or makes no sense. */
  async ask(request: Request, seconds: number): Promise<Answer | 'late' | undefined> {
    let timer: NodeJS.Timeout | undefined;
    const answered = new Promise<Answer | 'late' | undefined>((resolve) => {
      this.onAnswer = resolve;
      timer = setTimeout(resolve, timerDelay(seconds), 'late');
    });
    try {
      (await this.running)?.input.write(`${JSON.stringify(request)}\n`);
      return await Promise.race([answered, this.ended]);
    } finally {
      clearTimeout(timer);
    }
  }

  async close(): Promise<void> {
    (await this.running)?.end();
    await this.ended;
  }
}
