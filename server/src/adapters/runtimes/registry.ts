import { claudeCode } from './claude-code';
import { codex } from './codex';
import { opencode } from './opencode';

export const RUNTIMES = {
  'claude-code': claudeCode,
  codex,
  opencode,
};

export const signInPaths = (): string[] => Object.values(RUNTIMES).flatMap((runtime) => runtime.privatePaths());
