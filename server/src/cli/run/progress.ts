import type { Watcher } from '../../engine/journal';
import type { LoggedEvent } from '../../record/events';
import { buildsRequest } from '../../workflows';
import type { GateName } from '../../workflows/stages';
import type { RunState } from '../../record/state';
import { describeVerdict, type Verdict } from '../../record/verdict';
import { indent, paint, withoutControlCodes } from './terminal';

const MAX_LINES = 8;
const MARKS = { clear: ['green', '✓'], failed: ['red', '✗'], 'not-applicable': ['dim', '–'] } as const;

export function gateLine(stream: NodeJS.WriteStream, gate: GateName, verdict: Verdict): string {
  if (verdict.outcome === 'failed' && verdict.asks)
    return `  ${paint(stream, 'yellow', '?')} ${gate.padEnd(10)} The spec is an edit, which only a person can let through.`;
  const [style, mark] = MARKS[verdict.outcome];
  const lines = withoutControlCodes(describeVerdict(verdict)).split('\n').filter(Boolean);
  // A command's output gives its cause at the end.
  const ends = [...lines.slice(0, MAX_LINES / 2), '…', ...lines.slice(-MAX_LINES / 2)];
  const shown = (lines.length > MAX_LINES ? ends : lines).join('\n');
  return `  ${paint(stream, style, mark)} ${gate.padEnd(10)} ${indent(shown, 15).trimStart()}`;
}

export function describeStart({ started }: RunState): string {
  const lines = [
    `${started.run}: ${started.request.title}`,
    `On ${started.base.ref} at ${started.base.commit.slice(0, 7)}.`,
    ...started.notices,
  ];
  if (started.scripted) lines.push('The agent in this run is scripted. The gates are real.');
  return withoutControlCodes(lines.join('\n'));
}

/** Prints a line for each thing that happens. On a terminal, the last line shows what is going on now. */
export function showProgress(stream: NodeJS.WriteStream): Watcher & { end(): void } {
  let [heading, doing, since] = ['', '', Date.now()];
  const isLive = stream.isTTY && process.env.TERM !== 'dumb';
  const clearLine = (): void => void (isLive && stream.write('\r\x1b[2K'));
  const print = (line: string): void => {
    clearLine();
    stream.write(`${line}\n`);
    [doing, since] = ['', Date.now()];
  };
  const tick = (): void => {
    clearLine();
    const line = `  … ${Math.round((Date.now() - since) / 1000)} s ${doing}`;
    stream.write(paint(stream, 'dim', line.slice(0, (stream.columns || 80) - 1)));
  };
  const timer = isLive ? setInterval(tick, 1000).unref() : undefined;
  const head = (stage: string, detail = ''): void => {
    heading = stage;
    print(`\n${paint(stream, 'bold', stage)}${detail}`);
  };

  /** A report ends with its findings in full, and most gates do not apply to it. */
  function printBriefly(gate: GateName, verdict: Verdict): void {
    if (verdict.outcome !== 'not-applicable') print(gateLine(stream, gate, verdict).split('\n', 1).join(''));
  }

  function onEvent(event: LoggedEvent, state: RunState): void {
    if (event.type === 'asking') head(event.role, event.attempt > 1 ? `, attempt ${event.attempt}` : '');
    else if (event.type === 'judging' && event.stage !== heading) head(event.stage);
    else if (event.type === 'judged' && !buildsRequest(state)) printBriefly(event.gate, event.verdict);
    else if (event.type === 'judged') print(gateLine(stream, event.gate, event.verdict));
    else if (event.type === 'pushed')
      print(withoutControlCodes(`  ↑ pushed     ${event.commit.slice(0, 12)} to ${event.pull.url}`));
    else if (event.type === 'approved')
      print(withoutControlCodes(`  ${paint(stream, 'green', '✓')} approved   ${event.files.join(', ')}`));
    else if (event.type === 'sent-back') print(`  ${paint(stream, 'yellow', '↩')} back to ${event.to}`);
    else if (event.type === 'answered' && 'reason' in event.answer) {
      print(
        `  ${paint(stream, 'yellow', '!')} ${event.answer.kind.padEnd(10)} ${withoutControlCodes(event.answer.reason).split('\n', 1).join('').slice(0, 200)}`,
      );
    }
  }

  return {
    onEvent,
    onActivity: (line) => void (doing = withoutControlCodes(line).replace(/\s+/g, ' ')),
    end() {
      clearInterval(timer);
      clearLine();
    },
  };
}
