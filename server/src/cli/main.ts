#!/usr/bin/env node
import { chunkLoader } from './chunks';
import type * as CommandLine from './command-line';

/** The build gives the name of the chunk that holds `command-line.ts`. */
declare const COMMAND_LINE_CHUNK: string;

const load = chunkLoader(import.meta.url);
if (process.argv.length === 3 && process.argv[2] === 'hook') load('./hook.cjs');
else await (load(COMMAND_LINE_CHUNK) as typeof CommandLine).runCommandLine();
