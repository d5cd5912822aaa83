// A chunk of the command line cannot await as it loads, so scripts/build.js puts plain imports in this file's place.
import { RUNTIME_KINDS, type RuntimeKind } from '../../workflows/names';
import type { Runtime } from './runtime';

/** Each of `RUNTIME_KINDS` is the default export of `<kind>.runtime.ts`. */
async function load(kind: RuntimeKind): Promise<[RuntimeKind, Runtime]> {
  return [kind, ((await import(`./${kind}.runtime.ts`)) as { default: Runtime }).default];
}

export const RUNTIMES = Object.fromEntries(await Promise.all(RUNTIME_KINDS.map(load))) as Record<RuntimeKind, Runtime>;
