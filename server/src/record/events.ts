import * as z from 'zod';
import { pullSchema, remarkSchema, revisionSchema } from './hosted';
import { FORMATS } from './formats';
import { GATES } from '../workflows/stages';
import { RUN_ROLES, SPEC_KINDS, STAGES } from '../workflows/names';
import { asksSchema, findingSchema, verdictSchema } from './verdict';
import { JOBS } from '../workflows';

const usageSchema = z.object({
  inputTokens: z.number().optional(),
  outputTokens: z.number().optional(),
  /** Absent when the runtime reports no cost. */
  usd: z.number().optional(),
});
export type Usage = z.infer<typeof usageSchema>;

const stage = z.enum(STAGES);
const role = z.enum(RUN_ROLES);
const gate = z.enum(GATES);

const reviewSchema = z.object({
  verdict: z.enum(['approve', 'changes']),
  findings: z.array(findingSchema.extend({ severity: z.enum(['blocking', 'nit']) })),
});
export type Review = z.infer<typeof reviewSchema>;

/** What an agent's turn came to. */
const answerSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('work') }),
  z.object({ kind: z.literal('review'), review: reviewSchema }),
  z.object({ kind: z.literal('escalate'), reason: z.string(), options: z.array(z.string()) }),
  z.object({
    kind: z.enum(['rescope', 'dispute', 'blocked', 'unbuilt', 'unusable', 'outage', 'over-budget']),
    reason: z.string(),
  }),
]);
export type Answer = z.infer<typeof answerSchema>;

const processSchema = z.object({ pid: z.number(), host: z.string(), since: z.string().optional() });
export type ProcessId = z.infer<typeof processSchema>;

/** Every event that a run's log can hold. Stored records depend on these names. */
export const eventSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('started'),
    format: z.int().min(1).max(FORMATS.record),
    run: z.string(),
    /** Which workflow the run follows. */
    job: z.enum(JOBS),
    request: z.object({ id: z.string(), title: z.string() }),
    project: z.string(),
    base: z.object({ ref: z.string(), commit: z.string() }),
    /** The commit that the work starts as: the base, or what `prove` was given. */
    work: z.string(),
    /** What `prove` was given, where the work is that commit with a proof that was kept off its branch. */
    head: z.string().optional(),
    attempts: z.number(),
    usd: z.number(),
    docs: z.boolean(),
    /** Whether an agent is a script, which everything that shows the run must say. */
    scripted: z.boolean(),
    until: z.literal('scope').optional(),
    /** For a proof: whether unproved lines block. */
    strict: z.boolean().optional(),
    /** A person's approval in advance, of whatever edit the spec asks for. */
    allowEdits: z.boolean().optional(),
    revision: revisionSchema.optional(),
    /** What the person who started it must be told. */
    notices: z.array(z.string()),
    process: processSchema,
  }),
  z.object({ type: z.literal('attached'), process: processSchema }),
  z.object({ type: z.literal('asking'), role, attempt: z.number() }),
  z.object({
    type: z.literal('answered'),
    role,
    attempt: z.number(),
    agent: z.object({ kind: z.string(), vendor: z.string(), model: z.string().optional() }),
    usage: usageSchema,
    answer: answerSchema,
    /** The whole answer, relative to the record. */
    file: z.string(),
    work: z.string(),
    /** Files that it changed and its role may not. They are left out of the work. */
    trespass: z.array(z.string()),
  }),
  z.object({
    type: z.literal('judging'),
    stage,
    work: z.string(),
    /** The commit for the branch, where that is the work less its spec and checks. */
    head: z.string().optional(),
  }),
  z.object({ type: z.literal('judged'), stage, gate, verdict: verdictSchema }),
  /** `files` are all that are open so far, and `work` holds the stamped spec. */
  z.object({ type: z.literal('approved'), files: z.array(z.string()), work: z.string() }),
  /** `kind` is the spec's, when the scope stage clears. */
  z.object({ type: z.literal('cleared'), stage, kind: z.enum(SPEC_KINDS).optional() }),
  z.object({ type: z.literal('sent-back'), stage, to: role, gate: gate.optional(), findings: z.array(findingSchema) }),
  z.object({ type: z.literal('pushing'), commit: z.string() }),
  z.object({ type: z.literal('pushed'), branch: z.string(), commit: z.string(), pull: pullSchema }),
  z.object({ type: z.literal('remarked'), remarks: z.array(remarkSchema) }),
  z.object({
    type: z.literal('published'),
    branch: z.string(),
    /** Who was asked to review, on a hosted forge. */
    asked: z.string().optional(),
  }),
  z.object({
    type: z.literal('stopped'),
    status: z.enum(['clear', 'escalated', 'waiting', 'blocked', 'cancelled', 'declined']),
    gate: gate.optional(),
    reason: z.string(),
    options: z.array(z.string()).optional(),
    asks: asksSchema.optional(),
    /** Where a person can mend the work by hand. */
    checkout: z.string().optional(),
  }),
  z.object({
    type: z.literal('resumed'),
    process: processSchema,
    answer: z.string().optional(),
    waive: z.array(z.string()),
    /** The files that the person approved an edit of. */
    approve: z.array(z.string()).optional(),
    /** The work, with whatever a person changed by hand. */
    work: z.string(),
    byHand: z.array(z.string()),
    /** `budget.usd`, which a person may have raised. */
    usd: z.number(),
  }),
]);

export type RunEvent = z.infer<typeof eventSchema>;
export type EventOf<Type extends RunEvent['type']> = Extract<RunEvent, { type: Type }>;
/** An event as stored, with its time. */
export type LoggedEvent = RunEvent & { at: string };
