import * as z from 'zod';
import { failureFrom } from './failure';
import { parseJsonLine } from './lines';
import type { OutputReader } from './runtime';
import type { Transcript } from './transcript';

/** OpenCode retries at once, and for ever, after a stream that was cut. */
const MOST_FAILED_REQUESTS = 3;

/** `opencode run` pauses in silence for as long as a Retry-After header says. Only a plugin is told of that. */
export const RETRY_PLUGIN = `export const ReportRetries = async () => ({
  async event({ event: { type, properties } }) {
    if (type === 'session.status' && properties.status.type === 'retry')
      process.stderr.write(JSON.stringify(properties.status) + '\\n');
  },
});
`;
const retrySchema = z.object({ type: z.literal('retry'), attempt: z.number(), message: z.string(), next: z.number() });

/** `error.error="AI_APICallError: Slow down."` */
const LOGGED_ERROR = / error(?:\.error)?="?([^"]{1,300})/;

const count = z.number().catch(0);
const stepSchema = z.object({
  reason: z.string(),
  cost: count,
  tokens: z.object({ input: count, output: count, reasoning: count, cache: z.object({ read: count, write: count }) }),
});
const textSchema = z.object({
  text: z.string(),
  metadata: z.object({ compaction_continue: z.boolean().optional() }).optional(),
});
const errorSchema = z.object({
  name: z.string(),
  data: z.object({ message: z.string().optional(), statusCode: z.number().optional() }).optional(),
});
const eventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('step_start') }),
  z.object({ type: z.literal('text'), part: textSchema }),
  z.object({
    type: z.literal('tool_use'),
    part: z.object({ tool: z.string(), state: z.object({ input: z.looseObject({}).optional() }) }),
  }),
  z.object({ type: z.literal('step_finish'), part: stepSchema }),
  z.object({ type: z.literal('error'), error: errorSchema }),
]);

export const openCodeReader = (transcript: Transcript): OutputReader => new OpenCodeOutput(transcript);

/**
 * A step is one reply of the model. When the context is full, OpenCode compacts it: one step that holds a summary and
 * looks like an answer, then a message that tells the model to go on. It does so after the real answer too.
 */
class OpenCodeOutput implements OutputReader {
  /** The text of the last two steps, for each that ended the model's turn. */
  private endings: (string | undefined)[] = [];
  private failedRequests = 0;
  /** Whether the model refused a prompt as too long, and no summary has come since. */
  private overflowed = false;
  /** Whether a summary has followed that. OpenCode then exits with 1, however well it goes on. */
  private recovered = false;

  constructor(private readonly transcript: Transcript) {}

  event(line: unknown): void {
    const { transcript } = this;
    const event = eventSchema.safeParse(line).data;
    if (!event || transcript.stopped) return;
    if (event.type === 'step_start') {
      transcript.text = '';
      transcript.complete = transcript.answered = false;
    } else if (event.type === 'text') this.text(event.part);
    else if (event.type === 'tool_use') transcript.act(event.part.tool, event.part.state.input);
    else if (event.type === 'error') this.error(event.error);
    else this.stepFinished(event.part);
  }

  log(line: string): void {
    const retry = retrySchema.safeParse(parseJsonLine(line)).data;
    if (retry) {
      this.transcript.retry(retry.message, retry.next - Date.now());
      // A stream that was cut is retried with no line in the log.
      const reason = `The model could not be reached: ${retry.message}`;
      if (retry.attempt >= MOST_FAILED_REQUESTS) this.transcript.stop({ kind: 'outage', reason });
    } else if (line.includes('message="stream error"'))
      this.requestFailed(`The model could not be reached: ${LOGGED_ERROR.exec(line)?.[1] ?? line}`);
  }

  private text({ text, metadata }: z.output<typeof textSchema>): void {
    const { transcript } = this;
    if (!metadata?.compaction_continue) {
      transcript.progress();
      transcript.text += text;
      return;
    }
    // The last step was the summary. If the step before it was the answer, nothing is left to do or to pay for.
    const answer = this.endings.at(-2);
    this.endings = [];
    transcript.text = answer ?? '';
    transcript.complete = transcript.answered = transcript.stopped = answer !== undefined;
  }

  private error({ name, data }: z.output<typeof errorSchema>): void {
    const { transcript } = this;
    const failure = failureFrom(data?.message ?? name, data?.statusCode);
    // Only an overflow is taken back, so any later error replaces it.
    if (this.overflowed || !transcript.failure) transcript.failure = failure;
    this.overflowed = name === 'ContextOverflowError' && transcript.failure === failure;
    this.endings = [];
  }

  private stepFinished({ reason, cost, tokens }: z.output<typeof stepSchema>): void {
    const { transcript } = this;
    const inputTokens = tokens.input + tokens.cache.read + tokens.cache.write;
    transcript.spend({ inputTokens, outputTokens: tokens.output + tokens.reasoning, usd: cost });
    if (reason === 'unknown' || reason === 'other') this.requestFailed("The model's answer kept breaking off.");
    else this.failedRequests = 0;

    const isSummary = this.overflowed;
    if (isSummary) [transcript.failure, this.overflowed, this.recovered] = [undefined, false, true];
    transcript.complete = reason === 'stop' && !isSummary;
    transcript.answered = transcript.complete && this.recovered;
    this.endings = [this.endings.at(-1), transcript.complete ? transcript.text : undefined];
    if (!transcript.complete) transcript.holdToBudget();
  }

  private requestFailed(reason: string): void {
    if (++this.failedRequests >= MOST_FAILED_REQUESTS) this.transcript.stop({ kind: 'outage', reason });
  }
}
