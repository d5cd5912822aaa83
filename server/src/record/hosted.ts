import * as z from 'zod';
import type { RunRole } from '../workflows/names';
import { findingSchema, type Finding } from './verdict';

/** A comment on the pull request that the implementer was asked to deal with. */
export const remarkSchema = findingSchema.extend({
  id: z.string(),
  author: z.string(),
  /** A finding must be fixed or answered. Anything else in the conversation may ask for nothing. */
  isFinding: z.boolean(),
});
export type Remark = z.infer<typeof remarkSchema>;

export const pullSchema = z.object({ number: z.number(), url: z.string() });

/** What `revise` found on an open pull request. */
export const revisionSchema = z.object({
  pull: pullSchema,
  /** The branch's head, which every later commit keeps. */
  tip: z.string(),
  /** Files that people changed on the branch. */
  theirs: z.array(z.string()),
  /** Where the branch and the moved base disagree. */
  conflicts: z.array(findingSchema),
  remarks: z.array(remarkSchema),
  /** What a person decided, waived and approved earlier for this pull request. */
  decisions: z.array(z.object({ question: z.string(), answer: z.string() })),
  waived: z.array(z.string()),
  approved: z.array(z.string()).optional(),
});
export type Revision = z.infer<typeof revisionSchema>;

/** The part of a run's state that a hosted forge adds. */
export interface HostedState {
  pull?: z.infer<typeof pullSchema>;
  /** Every commit that this run began to push, whether or not the push arrived. */
  offered: string[];
  /** The last head that the pull request is known to have had. */
  pushed?: string;
  /** Whether the push step has been taken since these gates began to run. A resumed run takes it again. */
  isPushedForJudging?: boolean;
  /** Each with the work as it stood when the remark was taken up. */
  remarks: { remark: Remark; work: string }[];
  /** Roles whose work came with the pull request. It is judged again, and they are asked only if it fails. */
  kept: RunRole[];
  asked?: string;
}

export function findingOf({ id, author, message, file, line }: Remark): Finding {
  return { file, line, message: `Comment ${id}, by ${author}: ${message}` };
}
