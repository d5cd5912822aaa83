import type { Runtime } from './runtime';
import type { RuntimeConfig } from '../../model/config';
import { userPath } from '../../system/paths';
import { RUNTIME_KINDS, type RuntimeKind } from '../../workflows/names';

/** Each of `RUNTIME_KINDS` is the default export of `<kind>.runtime.ts`. The bundler includes every such file. */
async function load(kind: RuntimeKind): Promise<[RuntimeKind, Runtime]> {
  return [kind, ((await import(`./${kind}.runtime.ts`)) as { default: Runtime }).default];
}

export const RUNTIMES = Object.fromEntries(await Promise.all(RUNTIME_KINDS.map(load))) as Record<RuntimeKind, Runtime>;

export const signInPaths = (): string[] => Object.values(RUNTIMES).flatMap((runtime) => runtime.privatePaths());

/** Where the config says that an agent keeps its sign-in and state. */
export const stateFoldersOf = ({ state = [] }: RuntimeConfig): string[] => state.map((path) => userPath('.', path));

export function vendorOf(runtime: RuntimeConfig): string {
  if (runtime.vendor) return runtime.vendor.toLowerCase();
  return runtime.kind === 'command' ? 'unknown' : RUNTIMES[runtime.kind].vendor(runtime.model);
}

/** Undefined for `command`, and for any other name that is not registered. */
export const runtimeNamed = (kind: string): Runtime | undefined => new Map(Object.entries(RUNTIMES)).get(kind);
