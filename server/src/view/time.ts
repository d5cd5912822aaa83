import type { LoggedEvent } from '../record/events';
import type { Stage } from '../workflows/names';
import { apply, fold } from '../record/fold';

/** Milliseconds of work in each stage. Time while the run was stopped or dead is not counted. */
export function timeByStage(events: readonly LoggedEvent[], runningAt?: number): Map<Stage, number> {
  const state = fold(events.slice(0, 1));
  const times = new Map<Stage, number>();
  const spend = (until: number): void =>
    void times.set(state.stage, (times.get(state.stage) ?? 0) + Math.max(0, until - Date.parse(state.updatedAt)));
  for (const event of events.slice(1)) {
    if (state.status === 'running' && event.type !== 'resumed') spend(Date.parse(event.at));
    apply(state, event);
  }
  if (runningAt !== undefined) spend(runningAt);
  return times;
}

export function describeTime(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return seconds === 0 ? '<1 s' : `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
