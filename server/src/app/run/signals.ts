/** The signals by which a person, a terminal or a service manager asks a command to stop. */
export const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Calls `use` with an AbortSignal that fires when this process is asked to stop. */
export async function withCancel<Result>(use: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const cancel = new AbortController();
  const abort = (): void => cancel.abort();
  for (const name of SIGNALS) process.on(name, abort);
  try {
    return await use(cancel.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, abort);
  }
}
