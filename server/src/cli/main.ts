#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import manifest from '../../../package.json';
import { messageOf } from '../model/errors';

const program = new Command('lineclear').description(manifest.description).version(manifest.version).exitOverride();

// Each command's code is imported when it is called, so that start-up stays short.

// run, runs, resume, cancel, prove

// init, demo

// lint

// lsp

// tests, redact

// doctor

// drill

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) console.error(`lineclear: ${messageOf(error)}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
}
