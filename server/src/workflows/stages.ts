import type { Stage } from './names';

/**
 * Every gate, and its round in each stage that runs it. A round runs whole and in this order, so that an agent hears of
 * all its cheap faults at once.
 */
const ROUND_OF = {
  contract: { preflight: 1 },
  preflight: { preflight: 2 },
  runtime: {},
  budget: {},
  'read-only': { scope: 1, review: 1 },
  spec: { scope: 2, prove: 1 },
  receipts: { scope: 3, prove: 2 },
  citations: { scope: 3, prove: 2 },
  additive: { scope: 3, implement: 1, prove: 2 },
  static: { implement: 2, prove: 3 },
  memory: { implement: 2, prove: 3 },
  tests: { implement: 3, prove: 4 },
  secrets: { scope: 3, implement: 1, prove: 2 },
  evidence: { verify: 1, prove: 5 },
  'real-path': { verify: 2, prove: 6 },
  delivery: { document: 1, prove: 7 },
  'lost-gate': { prove: 2 },
  review: { review: 2 },
  ci: { review: 3 },
} satisfies Record<string, Rounds>;

type Rounds = Partial<Record<Stage, number>>;

export type GateName = keyof typeof ROUND_OF;
export const GATES = Object.keys(ROUND_OF) as GateName[];

export function roundsOf(stage: Stage): GateName[][] {
  const rounds: GateName[][] = [];
  for (const gate of GATES) {
    const { [stage]: round }: Rounds = ROUND_OF[gate];
    if (round !== undefined) (rounds[round - 1] ??= []).push(gate);
  }
  return rounds;
}
