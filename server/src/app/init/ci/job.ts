import { isMapping } from '../../../model/yaml';

/** A shell script of a CI job. `folder` is where it starts, from the repository's root. */
interface Step {
  script: string;
  folder: string;
}

/** The steps that must pass, in their order. */
export type Job = Step[];

export const mappingOf = (value: unknown): Record<string, unknown> => (isMapping(value) ? value : {});
export const listOf = (value: unknown): unknown[] => [value ?? []].flat(3);
export const textOf = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';

/** By its name, a job or a workflow that does not judge a change. */
export const NOT_A_CHECK =
  /release|deploy|publish|nightly|bench|codeql|windows|\bdocs?\b|pages|e2e|browser|downstream|ecosystem|mutation/i;
