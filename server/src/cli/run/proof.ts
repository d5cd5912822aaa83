import type { RunState } from '../../record/state';
import type { UnprovedLine } from '../../record/verdict';
import { latestProof } from '../../view/latest';

const MOST_LISTED = { findings: 30, tests: 5 };

interface ProofSummary {
  unproved: Omit<UnprovedLine, 'kind'>[];
  fails_before: string[];
  not_judged: string[];
}

/** What `--json` says of the changed lines. */
export function proofSummary(state: RunState | undefined): ProofSummary {
  const proof = state && latestProof(state);
  return {
    unproved: proof?.unproved.map(({ file, line, fault }) => ({ file, line, fault })) ?? [],
    fails_before: proof?.failsBefore ?? [],
    not_judged: proof?.notJudged ?? ['No fault was tried, since the gate `mutants` was not reached.'],
  };
}

function section(heading: string, items: string[], most = MOST_LISTED.findings): string[] {
  const more = items.length > most ? [`…and ${items.length - most} more, which --json lists.`] : [];
  return items.length === 0 ? [] : [heading, ...[...items.slice(0, most), ...more].map((item) => `  ${item}`)];
}

/** The same for the terminal. A stop at the gate itself has listed its lines already. */
export function describeProof(state: RunState): string[] {
  const { unproved = [], failsBefore = [], notJudged = [] } = latestProof(state) ?? {};
  const lines = state.stop?.gate === 'mutants' ? [] : unproved;
  return [
    ...section(
      'Unproved lines:',
      lines.map(({ file, line, fault }) => `${file}:${line}: ${fault}`),
    ),
    ...section('These tests fail without the change:', failsBefore, MOST_LISTED.tests),
    ...section('Not judged:', notJudged),
  ];
}
