/** Those by which a person, a terminal or a service manager asks a command to stop. */
export const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
