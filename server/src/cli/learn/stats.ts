import type { RunOnDisk } from '../../record/runs';
import { statsOf } from '../../view/stats';
import { table } from '../run/terminal';
import { commandLine, commandName } from '../../system/command-names';
import { counted } from '../../view/prose';

const MOST_SHOWN = 20;

export function describeStats(found: readonly RunOnDisk[]): string {
  const { runs, outcomes, cost, catches } = statsOf(found);
  if (runs === 0) return `No runs yet. Start one with ${commandName('run', 'REQUEST')}.`;
  const counts = Object.entries(outcomes)
    .sort(([, one], [, other]) => other - one)
    .map(([status, count]) => `${count} ${status === 'pr_opened' ? 'ready for review' : status}`);
  const head = `${counted(runs, 'run')}: ${counts.join(', ')}.\nIn all: ${cost}.`;
  if (catches.length === 0) return `${head}\n\nNo gate has caught anything.`;
  const rows = catches
    .slice(0, MOST_SHOWN)
    .map(({ gate, what, times, runs: where }) => [String(where.length), String(times), gate, where[0] ?? '', what]);
  return [
    head,
    table([['RUNS', 'TIMES', 'GATE', 'LATEST', 'CAUGHT'], ...rows]),
    `To teach the agents what they repeat: ${commandLine('remember', '"what to do"')}`,
  ].join('\n\n');
}
