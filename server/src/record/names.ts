export const ROLES = ['triage', 'scope', 'implement', 'verify', 'document', 'review'] as const;
export type Role = (typeof ROLES)[number];

/** The roles that take part in a run. Triage comes before any. */
export const RUN_ROLES = ['scope', 'implement', 'verify', 'document', 'review'] as const;
export type RunRole = (typeof RUN_ROLES)[number];

export const STAGES = ['preflight', 'scope', 'implement', 'verify', 'document', 'prove', 'review', 'publish'] as const;
export type Stage = (typeof STAGES)[number];

export const GATES = [
  'contract',
  'preflight',
  'runtime',
  'budget',
  'read-only',
  'spec',
  'receipts',
  'citations',
  'additive',
  'static',
  'memory',
  'tests',
  'secrets',
  'evidence',
  'real-path',
  'delivery',
  'lost-gate',
  'review',
  'ci',
] as const;
export type GateName = (typeof GATES)[number];

export const STATUSES = [
  'running',
  'interrupted',
  'pr_opened',
  'clear',
  'escalated',
  'waiting',
  'blocked',
  'cancelled',
] as const;
export type Status = (typeof STATUSES)[number];
