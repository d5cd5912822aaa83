/**
 * The latest version of each stored format. Raise one whenever an earlier release would misread what this one writes,
 * and keep reading the earlier versions: test/stored holds what each release wrote.
 */
export const FORMATS = { config: 1, markdown: 1, record: 2, board: 1, originals: 1, site: 1 } as const;

export type Format = keyof typeof FORMATS;

/** The refusal, if `version` is past ours. What names no version is of the first. */
export function newerFormat(format: Format, version: unknown, what: string): string | undefined {
  if (!(Number(version) > FORMATS[format])) return undefined;
  return `${what} is in format ${Number(version)}, which is newer than this Lineclear reads. Update Lineclear.`;
}

/** JSON gives its version as `format`. */
export const formatOf = (stored: unknown): unknown => (stored as { format?: unknown } | null | undefined)?.format;
