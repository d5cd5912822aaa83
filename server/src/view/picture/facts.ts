import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { RECORD_FILES, readTail } from '../../record/files';
import { latestChecks, latestVerdicts } from '../latest';
import { readEvents } from '../../record/log';
import type { Stage } from '../../workflows/names';
import { projectNameOf, type ReadableRun } from '../../record/runs';
import { readScreenshots, type Screenshot } from '../screenshots';
import type { RunState } from '../../record/state';
import { timeByStage } from '../time';
import { readUnproved, type QuotedLine } from '../unproved';
import type { CheckRun } from '../../record/verdict';

const TAIL_BYTES = 4000;

const itemsSchema = z.array(
  z.object({ number: z.number(), text: z.string(), kind: z.enum(['ordinary', 'unchanged', 'manual']) }),
);
export type PageItem = z.infer<typeof itemsSchema>[number];

/** All that a run's page shows. */
export interface PageData {
  run: string;
  /** Its project's name. */
  project: string;
  state: RunState;
  /** In the editor, where buttons work. */
  live: boolean;
  /** The names in the record. */
  files: readonly string[];
  times: ReadonlyMap<Stage, number>;
  items: PageItem[];
  /** `faulted` when a gate's finding is about this very run of the check, as for a time-out. */
  checks: (CheckRun & { output: string; faulted: boolean })[];
  unproved: QuotedLine[];
  screenshots: Screenshot[];
  activity: string[];
  /** What a person answered, each time that they resumed the run with words. */
  answers: string[];
}

/** Reads what the page shows from the record. A missing or damaged file leaves out only its own part. */
export async function loadPageData(
  found: ReadableRun,
  live: boolean,
  project = projectNameOf(found),
): Promise<PageData> {
  const { run, record, state } = found;
  const tail = (name: string): Promise<string> =>
    readTail(record, name, TAIL_BYTES).then(({ text, cut }) => (cut ? `[…]\n${text}` : text));
  const findings = [...latestVerdicts(state).values()].flatMap((one) => (one.outcome === 'failed' ? one.findings : []));
  const checks = await Promise.all(
    latestChecks(state).map(async (check) => ({
      ...check,
      faulted: findings.some(({ capture }) => capture === check.capture),
      output: await tail(check.capture).catch(() => `The record has no file ${check.capture}.`),
    })),
  );
  const items = await readFile(join(record, RECORD_FILES.acceptance), 'utf8')
    .then((text) => itemsSchema.parse(JSON.parse(text)))
    .catch(() =>
      [...new Set(checks.map(({ item }) => item))].map((number): PageItem => {
        const keptOnBase = checks.some((check) => check.item === number && check.variant === 'base' && check.passed);
        return { number, text: '', kind: keptOnBase && state.stages.prove?.cleared ? 'unchanged' : 'ordinary' };
      }),
    );
  const running = state.status === 'running';
  const activity = running ? await tail(RECORD_FILES.activity).catch(() => '') : '';
  const events = await readEvents(record);
  return {
    run,
    project,
    state,
    live,
    files: await readdir(record),
    times: timeByStage(events, running ? Date.now() : undefined),
    items,
    checks,
    unproved: await readUnproved(found),
    screenshots: await readScreenshots(record).catch(() => []),
    activity: activity.split('\n').filter(Boolean).slice(-6),
    answers: events.flatMap((event) => (event.type === 'resumed' ? (event.answer ?? []) : [])),
  };
}
