import * as z from 'zod';
import { RUN_ROLES } from '../workflows/names';

export const findingSchema = z.object({
  message: z.string(),
  /** Relative to the project. */
  file: z.string().optional(),
  line: z.number().optional(),
  /** The raw output behind the finding, relative to the record. */
  capture: z.string().optional(),
});
export type Finding = z.infer<typeof findingSchema>;

const checkRunSchema = z.object({
  item: z.number(),
  variant: z.enum(['head', 'base', 'unplugged', 'hollow']),
  passed: z.boolean(),
  /** Relative to the record. */
  capture: z.string(),
  /** For an item that names tests: what they did. The capture is then that of the whole suite. */
  evidence: z.string().optional(),
});
export type CheckRun = z.infer<typeof checkRunSchema>;

const unprovedSchema = z.object({
  /** Relative to the project. */
  file: z.string(),
  line: z.number(),
  /** For a person: "with `>=` as `>`, every test still passes". */
  fault: z.string(),
  /** A security `guard` was dropped, a small fault `survived`, a whole hunk is `unneeded`, or the line is `not-run`. */
  kind: z.enum(['guard', 'survived', 'unneeded', 'not-run']),
});
export type UnprovedLine = z.infer<typeof unprovedSchema>;

/** What the gate `mutants` found out about the changed lines. */
const proofSchema = z.object({
  unproved: z.array(unprovedSchema),
  /** The change's tests that fail on the base's source. */
  failsBefore: z.array(z.string()),
  /** What was left out, and why. */
  notJudged: z.array(z.string()),
  /** Code changed, and there is no spec, no test that fails on the base, and no fault that a test noticed. */
  isUntested: z.boolean().optional(),
});
export type Proof = z.infer<typeof proofSchema>;

/** What an edit needs of a person. */
export const asksSchema = z.object({
  /** The files that an approval opens. */
  files: z.array(z.string()),
  /** Those that only a waiver opens. */
  protected: z.array(z.string()),
  /** Other ways to build it, which the scoper offers. */
  options: z.array(z.string()),
});
export type Asks = z.infer<typeof asksSchema>;

/** Every reason for which a gate may have nothing to judge. */
export const CAUSES = {
  'no-static': 'the config names no static command',
  'red-static': 'it fails on the base too, so this was not judged',
  'no-memory': 'no correction with a search or a command bears on the change',
  'no-tests': 'the config says `tests: none`',
  'no-docs': 'the config has no docs target',
  'no-ci': 'the local forge has no CI',
  'ci-off': 'the config says that there is no CI',
  'no-spec': 'the change adds no spec, so this was not judged',
} as const;

const checks = z.array(checkRunSchema).optional();
/** What a gate other than `mutants` left out, and why. */
const notJudged = z.array(z.string()).optional();

export const verdictSchema = z.discriminatedUnion('outcome', [
  z.object({
    outcome: z.literal('clear'),
    /** One sentence: what the engine saw. */
    evidence: z.string(),
    /** What a maintainer must be told all the same: a flake, a waiver, a test set aside. */
    disclosures: z.array(z.string()).optional(),
    /** Relative to the record. */
    capture: z.string().optional(),
    checks,
    notJudged,
    proof: proofSchema.optional(),
  }),
  z.object({
    outcome: z.literal('failed'),
    findings: z.array(findingSchema).min(1),
    /** Who can mend it, when that is not the role whose gate this is. */
    mendedBy: z.enum(RUN_ROLES).optional(),
    /** Set when nothing is at fault, and the gate waits for a person's approval. */
    asks: asksSchema.optional(),
    checks,
    proof: proofSchema.optional(),
  }),
  z.object({
    outcome: z.literal('not-applicable'),
    cause: z.enum(Object.keys(CAUSES) as (keyof typeof CAUSES)[]),
    notJudged,
  }),
]);
export type Verdict = z.infer<typeof verdictSchema>;

export function failed(findings: Finding[]): Verdict {
  return { outcome: 'failed', findings };
}

export function describeFinding({ file, line, message }: Finding): string {
  if (file === undefined) return message;
  return `${file}${line === undefined ? '' : `:${line}`}: ${message}`;
}

export function describeVerdict(verdict: Verdict): string {
  switch (verdict.outcome) {
    case 'clear':
      return verdict.evidence;
    case 'failed':
      return verdict.findings.map(describeFinding).join('\n');
    case 'not-applicable':
      return `not applicable: ${CAUSES[verdict.cause]}`;
  }
}
