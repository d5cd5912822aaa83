import { describeCost, spentUsd } from '../record/cost';
import type { GateName } from '../workflows/stages';
import type { RunOnDisk } from '../record/runs';
import type { RunState } from '../record/state';
import { buildsRequest } from '../workflows';

export interface Stats {
  runs: number;
  /** By status, with `unreadable` for damaged records. */
  outcomes: Record<string, number>;
  /** Null when no runtime reported a cost. */
  usd: number | null;
  cost: string;
  /** Most often repeated first. */
  catches: { gate: GateName; what: string; times: number; runs: string[] }[];
}

/** Proofs and calibrations build nothing, and are left out. */
export function statsOf(found: readonly RunOnDisk[]): Stats {
  const runs = found.filter(({ state }) => !state || buildsRequest(state));
  const outcomes: Stats['outcomes'] = {};
  const catches = new Map<string, Stats['catches'][number]>();
  for (const { run, state } of runs) {
    const status = state?.status ?? 'unreadable';
    outcomes[status] = (outcomes[status] ?? 0) + 1;
    for (const { gate, message } of state ? caughtIn(state) : []) {
      const what = generalizeMessage(message);
      const entry = catches.get(`${gate} ${what}`) ?? { gate, what, times: 0, runs: [] };
      catches.set(`${gate} ${what}`, entry);
      entry.times++;
      if (entry.runs.at(-1) !== run) entry.runs.push(run);
    }
  }
  const turns = runs.flatMap(({ state }) => state?.turns ?? []);
  return {
    runs: runs.length,
    outcomes,
    usd: turns.some(({ usage }) => usage.usd !== undefined) ? spentUsd(turns) : null,
    cost: describeCost(turns),
    catches: [...catches.values()].sort((one, other) => other.runs.length - one.runs.length || other.times - one.times),
  };
}

function caughtIn({ sentBack, stop, stage, stages }: RunState): { gate: GateName; message: string }[] {
  const last = stop?.status === 'blocked' ? (stages[stage]?.gates ?? []) : [];
  return [
    ...sentBack.flatMap(({ gate, findings }) => (gate ? findings.map(({ message }) => ({ gate, message })) : [])),
    ...last.flatMap(({ gate, verdict }) =>
      verdict.outcome === 'failed' && !verdict.asks ? verdict.findings.map(({ message }) => ({ gate, message })) : [],
    ),
  ];
}

/** A finding's first sentence, less the names and numbers in which two cases of one mistake differ. */
function generalizeMessage(message: string): string {
  const general = (message.slice(0, 1000).split('\n', 1)[0] ?? '')
    .replace(/`[^`]*`|"[^"]*"/g, '…')
    .replace(/ \(first: .*| at [\da-f]{7,}\b/g, '')
    .replace(/(?<![\w-])\d+\b/g, 'N')
    .replace(/N hits?/g, 'N hits');
  return (general.split(/[.:](?: |$)/, 1)[0] ?? '').slice(0, 100);
}
