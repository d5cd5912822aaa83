import type { Runtime } from './runtime';
import type { RuntimeConfig } from '../../model/config';
import { userPath } from '../../system/paths';
import { RUNTIMES } from './all';

export { RUNTIMES };

export const signInPaths = (): string[] => Object.values(RUNTIMES).flatMap((runtime) => runtime.privatePaths());

/** Where the config says that an agent keeps its sign-in and state. */
export const stateFoldersOf = ({ state = [] }: RuntimeConfig): string[] => state.map((path) => userPath('.', path));

export function vendorOf(runtime: RuntimeConfig): string {
  if (runtime.vendor) return runtime.vendor.toLowerCase();
  return runtime.kind === 'command' ? 'unknown' : RUNTIMES[runtime.kind].vendor(runtime.model);
}

/** Undefined for `command`, and for any other name that is not registered. */
export const runtimeNamed = (kind: string): Runtime | undefined => new Map(Object.entries(RUNTIMES)).get(kind);
