#!/usr/bin/env node
// An agent calls `hook` at every turn, so it does not wait for the other commands to load.
if (process.argv.length === 3 && process.argv[2] === 'hook') await (await import('./commands/hook')).hook();
else await (await import('./command-line')).runCommandLine();

export {};
