export const JSON_HELP = 'print the result as JSON, and nothing else, on standard output';

/** The end of a command's help. Each line is as it would be typed. */
export function examples(...lines: string[]): string {
  return `\nExample${lines.length > 1 ? 's' : ''}:${lines.map((line) => `\n  ${line}`).join('')}`;
}

/** Gathers the values of an option that may be repeated. */
export const repeated = (value: string, all: string[] = []): string[] => [...all, value];
