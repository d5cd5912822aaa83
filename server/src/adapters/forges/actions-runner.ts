// Both services have an Actions runner, which sets the same variables on each.

export const RUNNER_TOKEN_VARIABLES = ['GH_TOKEN', 'GITHUB_TOKEN'];

/** The runner's token variables, if this process is on a runner of this site. */
export const runnerTokenVariables = (site: string): string[] =>
  process.env.GITHUB_SERVER_URL?.replace(/\/$/, '') === site ? RUNNER_TOKEN_VARIABLES : [];

export const workflowRunId = (): string | undefined => process.env.GITHUB_RUN_ID;
