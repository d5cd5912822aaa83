import * as z from 'zod';

export const BOARD_STATES = ['open', 'queued', 'in_progress', 'blocked', 'pr_opened', 'done', 'declined'] as const;
export type BoardState = (typeof BOARD_STATES)[number];

/** A request's place on a shortlist. The engine counts `rank` and `votes`; the rest is the agent's judgement. */
export const rankingSchema = z.object({
  rank: z.number(),
  /** From 0 to 100. */
  score: z.number(),
  /** Its own and its duplicates'. */
  votes: z.number(),
  duplicates: z.array(z.string()),
  fit: z.enum(['high', 'medium', 'low', 'unsure']),
  additive: z.enum(['likely', 'unlikely', 'unsure']),
  reasons: z.array(z.string()),
});

/** What `lineclear triage --json` prints, and the board keeps. */
export const triageSchema = z.object({
  at: z.string(),
  /** How many open requests the agent was shown. */
  considered: z.number(),
  scripted: z.boolean(),
  cost: z.string(),
  shortlist: z.array(rankingSchema.extend({ id: z.string(), title: z.string() })),
  /** What is no feature to build, and needs the maintainer's own eye. */
  attention: z.array(z.object({ id: z.string(), title: z.string(), reason: z.string() })),
});
export type Triage = z.infer<typeof triageSchema>;

/** What `lineclear requests --json` prints. */
export const requestsSchema = z.array(
  z.object({
    id: z.string(),
    title: z.string(),
    state: z.enum(BOARD_STATES),
    /** Why it is blocked or was declined, who holds it, where its pull request is, or why it cannot be read. */
    reason: z.string().nullable(),
    votes: z.number(),
    url: z.string().nullable(),
    /** An absolute path, on the folder board. */
    file: z.string().nullable(),
    /** The run that last stopped on it. Its record may be on another machine. */
    run: z.string().nullable(),
    triage: rankingSchema.extend({ scripted: z.boolean() }).nullable(),
    /** On a `pr_opened` request: false when the forge is local, so that there is only a branch. */
    pull_request: z.boolean().optional(),
  }),
);
export type RequestRow = z.infer<typeof requestsSchema>[number];
