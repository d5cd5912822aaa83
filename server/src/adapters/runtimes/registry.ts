import type { RuntimeConfig } from '../../model/config';
import { userPath } from '../../repo/user-path';
import { claudeCode } from './claude-code';
import { codex } from './codex';
import { opencode } from './opencode';

export const RUNTIMES = {
  'claude-code': claudeCode,
  codex,
  opencode,
};

export const signInPaths = (): string[] => Object.values(RUNTIMES).flatMap((runtime) => runtime.privatePaths());

/** Where the config says that an agent keeps its sign-in and state. */
export const stateOf = ({ state = [] }: RuntimeConfig): string[] => state.map((path) => userPath('.', path));
