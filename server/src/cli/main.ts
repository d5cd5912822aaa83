#!/usr/bin/env node
import type * as Hook from './commands/hook';

// An agent calls `hook` at every turn, so the build gives it a small bundle of its own.
if (process.argv.length === 3 && process.argv[2] === 'hook') {
  const load = process.getBuiltinModule('node:module').createRequire(import.meta.url);
  await (load('./hook.cjs') as typeof Hook).hook();
} else await (await import('./command-line')).runCommandLine();
