export const ROLES = ['triage', 'scope', 'implement', 'verify', 'document', 'review'] as const;
export type Role = (typeof ROLES)[number];

/** The roles that take part in a run. Triage comes before any. */
export const RUN_ROLES = ['scope', 'implement', 'verify', 'document', 'review'] as const;
export type RunRole = (typeof RUN_ROLES)[number];

export const STAGES = ['preflight', 'scope', 'implement', 'verify', 'document', 'prove', 'review', 'publish'] as const;
export type Stage = (typeof STAGES)[number];

/** A spec's `kind`, where it has a workflow of its own. */
export const SPEC_KINDS = ['fix'] as const;
export type SpecKind = (typeof SPEC_KINDS)[number];

/** The agents that Lineclear knows; the first is the default. The `command` runtime fits any other. */
export const RUNTIME_KINDS = ['claude-code', 'codex', 'opencode'] as const;
export type RuntimeKind = (typeof RUNTIME_KINDS)[number];

export const FORGE_KINDS = ['local', 'github', 'gitea'] as const;
export type ForgeKind = (typeof FORGE_KINDS)[number];

export const STATUSES = [
  'running',
  'interrupted',
  'pr_opened',
  'clear',
  'escalated',
  'waiting',
  'blocked',
  'cancelled',
  'declined',
] as const;
export type Status = (typeof STATUSES)[number];
