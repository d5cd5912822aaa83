#!/usr/bin/env node
import { chunkLoader } from './chunks';
import type * as CommandLine from './command-line';

/** The build gives the name of the chunk that holds `command-line.ts`. */
declare const COMMAND_LINE_CHUNK: string;

if (process.argv.length === 3 && process.argv[2] === 'hook')
  process.getBuiltinModule('node:module').createRequire(import.meta.url)('./hook.cjs');
else await (chunkLoader(import.meta.url)(COMMAND_LINE_CHUNK) as typeof CommandLine).runCommandLine();
