import type { GateName, Stage } from './names';

/** Each stage's gates, in rounds. A round runs whole, so that an agent hears of all its cheap faults at once. */
export const ROUNDS: Record<Exclude<Stage, 'publish'>, GateName[][]> = {
  preflight: [['contract'], ['preflight']],
  scope: [['read-only'], ['spec'], ['receipts', 'citations', 'additive', 'secrets']],
  implement: [['additive', 'secrets'], ['static', 'memory'], ['tests']],
  verify: [['evidence'], ['real-path']],
  document: [['delivery']],
  prove: [
    ['spec'],
    ['receipts', 'citations', 'additive', 'secrets', 'lost-gate'],
    ['static', 'memory'],
    ['tests'],
    ['evidence'],
    ['real-path'],
    ['delivery'],
  ],
  review: [['read-only'], ['review'], ['ci']],
};
