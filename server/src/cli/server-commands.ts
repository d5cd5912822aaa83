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
    .summary('serve read-only tools to an agent')
    .description(
      "Serve read-only tools to an agent: a search that gives receipts, and the development site's database.",
    )
    .addHelpText('after', examples('claude mcp add lineclear -- lineclear mcp'))
    .action(async () => (await import('./commands/mcp')).mcp());
}
