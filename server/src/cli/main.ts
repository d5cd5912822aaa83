#!/usr/bin/env node
if (process.argv.length === 3 && process.argv[2] === 'hook')
  process.getBuiltinModule('node:module').createRequire(import.meta.url)('./hook.cjs');
else await (await import('./command-line')).runCommandLine();
