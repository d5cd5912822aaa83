const MOST_NAMED = 20;

/** The first few, and how many more there are. */
export function listOf(names: readonly string[]): string {
  const shown = names.slice(0, MOST_NAMED).map((name) => `\`${name}\``);
  return shown.join(', ') + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '');
}

export const tests = (count: number): string => (count === 1 ? '1 test' : `${count} tests`);
