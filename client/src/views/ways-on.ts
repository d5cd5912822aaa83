import type { RunState } from '../../../server/src/record/state';
import { literal, oneLine } from './text';

interface Way {
  label: string;
  detail?: string;
  /** For `lineclear resume`; or the person is asked to write an answer. */
  flags: string[] | 'ask';
}

/** How a person may have a stopped run go on. */
export function waysOn({ status, stage, stop }: RunState): Way[] {
  if (status === 'escalated') {
    const options = (stop?.options ?? []).map((option, index) => ({
      label: `Option ${index + 1}`,
      detail: literal(oneLine(option, 400)),
      flags: [`--answer=Option ${index + 1}: ${option}`],
    }));
    return [...options, { label: 'Write another answer…', flags: 'ask' }];
  }
  const again = { label: 'Go on from here', detail: 'With whatever you have mended by hand.', flags: [] };
  if (status !== 'blocked' || stage === 'preflight') return [again];
  return [
    again,
    { label: 'Send it back to the scoper…', detail: 'With your answer, and fresh attempts.', flags: 'ask' },
  ];
}
