/** Stops VS Code from making a link of `[text](command:…)` in a notification, or an icon of `$(name)` in a list. */
export function escapeForEditor(text: string): string {
  return text.replaceAll('](', ']\u200b(').replaceAll('$(', '$\u200b(');
}

/** The parts of a description that are there, with a dot between. */
export const joinWithDots = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' · ');

/** A row is plain text, where backticks would only be noise. */
export function withoutBackticks(text: string): string {
  return text.replace(/`([^`\n]+)`/g, '$1');
}
