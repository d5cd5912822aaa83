// All that a maintainer must know before merging. It stands open in the pull request, however long it is.
import { code } from '../../guidance/quote';
import type { RunState } from '../../record/state';
import { describeFinding, type Proof, type UnprovedLine } from '../../record/verdict';
import { latestProof } from '../../view/latest';
import type { Subject } from '../gate';
import { disclosuresOf } from './facts';

/** More faults than this are listed by their lines, and described in a fold. A dropped guard is always described. */
const MOST_DESCRIBED = 4;

const UNPROVED: Record<UnprovedLine['kind'], string> = {
  guard: 'A guard is not proved',
  survived: 'A small fault goes unnoticed',
  unneeded: 'No test or check needs',
  'not-run': 'No test or check runs',
};

export const describeUnproved = ({ file, line, fault }: UnprovedLine): string => `${code(`${file}:${line}`)}: ${fault}`;

/** `3–5, 9` */
function rangesOf(lines: number[]): string {
  const sorted = [...new Set(lines)].sort((one, other) => one - other);
  const starts = sorted.filter((line, index) => sorted[index - 1] !== line - 1);
  const ends = sorted.filter((line, index) => sorted[index + 1] !== line + 1);
  return starts.map((start, index) => (start === ends[index] ? start : `${start}–${ends[index]}`)).join(', ');
}

function notProved({ unproved, notJudged }: Proof): string[] {
  const kinds = Object.keys(UNPROVED) as UnprovedLine['kind'][];
  const isFew = unproved.filter(({ kind }) => kind !== 'guard').length <= MOST_DESCRIBED;
  const lines = kinds.flatMap((kind) => {
    const own = unproved.filter((line) => line.kind === kind);
    if (kind === 'guard') return own.map((line) => `${UNPROVED.guard}: ${describeUnproved(line)}`);
    if (isFew) return own.map((line) => `Not proved: ${describeUnproved(line)}`);
    return [...new Set(own.map(({ file }) => file))].map((file) => {
      const numbers = own.flatMap((line) => (line.file === file ? line.line : []));
      return `${UNPROVED[kind]}: ${code(`${file}:${rangesOf(numbers)}`)}`;
    });
  });
  return [...lines, ...notJudged.map((reason) => `Not judged: ${reason}`)];
}

/** What the engine found, with what is not proved first. */
export function foundCaveats(state: RunState, { config, request }: Subject, hasRewrite: boolean): string[] {
  const proof = latestProof(state);
  const { review, implement } = state.standing;
  const lines = [
    ...(proof ? notProved(proof) : []),
    !request && 'The change has no spec, so nothing proves that it does what was asked.',
    config.tests === 'none' && 'The project has no test suite, so no test ran.',
    ...disclosuresOf(state),
    hasRewrite && 'Checks were rewritten after the code was first held to them. The difference is folded below.',
    review &&
      review.agent.vendor === implement?.agent.vendor &&
      'The reviewer is of the same vendor as the implementer.',
  ];
  return [...new Set(lines.filter((line) => typeof line === 'string'))];
}

export function reviewerNits({ standing }: RunState): string[] {
  const answer = standing.review?.answer;
  if (answer?.kind !== 'review') return [];
  return answer.review.findings.map((nit) => `Reviewer's nit: ${describeFinding(nit)}`);
}
