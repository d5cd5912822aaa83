export const DAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'] as const;

/** The options of `lineclear schedule`. */
export interface ScheduleTimes {
  day: (typeof DAYS)[number];
  /** HH:MM */
  at: string;
  jobs: number;
}

/** Files by absolute path, and what the user does next. */
export interface SchedulePlan {
  files: Map<string, string>;
  next: string[];
}

export function clockOf({ at, day }: ScheduleTimes): { hour: number; minute: number; weekday: number } {
  return { hour: Number(at.slice(0, 2)), minute: Number(at.slice(3)), weekday: DAYS.indexOf(day) };
}
