/** What a record holds, by path from its folder. */
export const RECORD_FILES = {
  events: 'events',
  pinned: 'pinned.json',
  answers: 'answers',
  memo: 'memo',
  activity: 'activity.log',
  spec: 'spec.md',
  acceptance: 'acceptance.json',
  diff: 'change.diff',
  pullRequest: 'pull-request.md',
  screenshots: 'screenshots',
  calibration: 'calibration.json',
  delivery: 'delivery.json',
  docsDiff: 'docs.diff',
  superseded: 'superseded',
} as const;
