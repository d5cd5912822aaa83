#!/usr/bin/env node
import { Command, CommanderError, Option } from 'commander';
import manifest from '../../../package.json';
import { messageOf } from '../model/errors';
import { FORGE_KINDS } from '../record/names';
import { addBoardCommands } from './board-commands';
import { addRunCommands } from './run-commands';
import { addSiteCommands } from './site-commands';
import type { InitOptions } from './commands/init';
import type { LintOptions } from './commands/lint';
import { addLearnCommands } from './learn-commands';

const program = new Command('lineclear').description(manifest.description).version(manifest.version).exitOverride();

// Each command's code is imported when it is called, so that start-up stays short.

addRunCommands(program);
addLearnCommands(program);
addSiteCommands(program);
addBoardCommands(program);

program
  .command('init')
  .description('Ask four questions, then write the config and the agent files. Keeps your files and edits.')
  .option('-y, --yes', 'ask nothing, and keep the safe defaults')
  .option('--same-vendor', "let the implementer's vendor review its work")
  .option('--no-sandbox', 'write `sandbox: false`')
  .addOption(new Option('--forge <kind>', 'where a run is published').choices(FORGE_KINDS))
  .option('--reviewer <login>', 'who is asked to review a pull request')
  .option(
    '--workflow <package>',
    'write a workflow that proves each pull request; npm installs Lineclear from <package>',
  )
  .option('--answers <json>', 'answers in place of those found: source, register, edit, protect (lists); tests, docs')
  .option('--upgrade', "bring the agent files up to today's, keeping your edits")
  .option('--preview', 'print each file as JSON, { path, text, current? }, and write nothing')
  .option('--detect', 'print what was found as JSON, and write nothing')
  .addHelpText('after', '\nExamples:\n  lineclear init\n  lineclear init --yes --same-vendor')
  .action(async (options: InitOptions) => (await import('./commands/init')).init(options));

program
  .command('guidance')
  .description("Print what agents are told: the policy, a site's guidance, or the whole prompt of one role.")
  .argument('[role]', 'triage, scope, implement, verify, document or review')
  .option('--wp-path <folder>', "print this site's guidance and memory")
  .option('--permissions', "print the Claude Code settings that deny a person's commands")
  .addHelpText('after', '\nExamples:\n  lineclear guidance\n  lineclear guidance scope')
  .action(async (role: string | undefined, options: object) =>
    (await import('./commands/guidance')).guidance(role, options),
  );

program
  .command('demo')
  .description('Run the whole pipeline on a sample, with a scripted agent and the real gates. No key, no network.')
  .option('--json', 'print the result as JSON')
  .option('--detach', 'return at once, and go on in the background')
  .addHelpText('after', '\nExamples:\n  lineclear demo\n  lineclear demo --json')
  .action(async (options: { json?: boolean; detach?: boolean }) => (await import('./commands/demo')).demo(options));

program
  .command('lint')
  .description("Show the editor's diagnostics. With no path: the config, every agent file, spec and check.")
  .argument('[path...]', 'files or folders; any Markdown file has its claims checked')
  .option(
    '--base <ref>',
    "look for gates lost since this commit (default: the merge base with the config's base, else HEAD)",
  )
  .addOption(
    new Option('--format <format>', 'how to print the findings').choices(['text', 'json', 'github']).default('text'),
  )
  .addHelpText(
    'after',
    '\nExamples:\n  lineclear lint\n  lineclear lint plan.md\n  lineclear lint --base origin/main --format github',
  )
  .action(async (paths: string[], options: LintOptions) => (await import('./commands/lint')).lint(paths, options));

program
  .command('lsp')
  .description('Start the language server, for any editor.')
  .option('--stdio', 'speak on standard input and output, which is the default')
  .option('--clientProcessId <id>', 'end when this process does')
  .addHelpText('after', '\nExample:\n  lineclear lsp --stdio')
  .action(async () => (await import('./commands/lsp')).lsp());

program
  .command('mcp')
  .description("Serve read-only tools to an agent: a search that gives receipts, and the development site's database.")
  .addHelpText('after', '\nExample:\n  claude mcp add lineclear -- lineclear mcp')
  .action(async () => (await import('./commands/mcp')).mcp());

program
  .command('tests')
  .description('Run one test command, and pass only if tests really ran and passed. Needs no config.')
  .usage('[options] -- COMMAND…')
  .argument('<command...>', 'the test command and its arguments')
  .option('--report <glob>', 'judge the JUnit or TAP files that the command writes')
  .addHelpText(
    'after',
    '\nExamples:\n  lineclear tests -- npm test\n  lineclear tests --report junit.xml -- phpunit --log-junit junit.xml',
  )
  .action(async (command: string[], options: { report?: string }) =>
    (await import('./commands/tests')).tests(command, options),
  );

program
  .command('redact')
  .description('Copy standard input to standard output, with secrets removed.')
  .addHelpText(
    'after',
    '\nExamples:\n  lineclear redact < debug.log\n  curl -v https://dev.local 2>&1 | lineclear redact',
  )
  .action(async () => (await import('./commands/redact')).redact());

program
  .command('doctor')
  .description('Check git, the config, the agents and their sign-in, and the sandbox. Spends no tokens.')
  .addHelpText('after', '\nExample:\n  lineclear doctor')
  .action(async () => (await import('./commands/doctor')).doctor());

program
  .command('drill')
  .description('Plant known faults in a copy of the project, and show which gate catches each. Spends no tokens.')
  .option('--json', 'print the results as JSON')
  .addHelpText('after', '\nExamples:\n  lineclear drill\n  lineclear drill --json')
  .action(async (options: { json?: boolean }) => (await import('./commands/drill')).drill(options));

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) console.error(`lineclear: ${messageOf(error)}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
}
