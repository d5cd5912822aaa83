/** Undefined when the action throws, as for a file that is gone or unreadable. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
