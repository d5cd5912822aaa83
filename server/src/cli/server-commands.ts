import type { Command } from 'commander';
import { examples } from './help';

/** The commands that another program starts. */
export function addServerCommands(program: Command): void {
  program
    .command('lsp')
    .summary('start the language server')
    .description('Start the language server, for any editor.')
    .option('--stdio', 'speak on standard input and output, which is the default')
    .option('--clientProcessId <id>', 'end when this process does')
    .addHelpText('after', examples('lineclear lsp --stdio'))
    .action(async () => (await import('./commands/lsp')).lsp());

  program
    .command('mcp')
    .summary('serve tools to an agent')
    .description(
      "Serve tools to an agent: check a plan, prove changes, search with receipts, and read the development site's database.",
    )
    .addHelpText('after', examples('claude mcp add lineclear -- lineclear mcp'))
    .action(async () => (await import('./commands/mcp')).mcp());

  program
    .command('hook')
    .summary("answer an agent's hook event")
    .description(
      'Read a hook event of Claude Code or Codex as JSON on standard input, and answer it. The plugin calls this. Always exits with 0.',
    )
    .addHelpText('after', examples('lineclear hook < event.json'))
    .action(async () => (await import('./commands/hook')).hook());

  program.command('hook-job', { hidden: true }).action(async () => (await import('./commands/hook-job')).hookJob());
}
