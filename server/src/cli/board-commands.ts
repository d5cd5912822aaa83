import { Option, type Command } from 'commander';

const JSON_HELP = 'print the result as JSON, and nothing else, on standard output';
const ID_HELP = "the request's id on the board";
const examples = (...lines: string[]): string =>
  `\nExample${lines.length > 1 ? 's' : ''}:${lines.map((line) => `\n  lineclear ${line}`).join('')}`;

/** The commands of the request board. */
export function addBoardCommands(program: Command): void {
  program
    .command('requests')
    .description('List the requests on the board, with their states.')
    .addOption(
      new Option('--state <state>', 'list only these').choices([
        'open',
        'queued',
        'in_progress',
        'blocked',
        'pr_opened',
        'done',
      ]),
    )
    .option('--json', JSON_HELP)
    .addHelpText('after', examples('requests', 'requests --state blocked --json'))
    .action(async (options: object) => (await import('./commands/requests')).requests(options));

  program
    .command('triage')
    .description('Have the triage agent rank the open requests. It picks nothing.')
    .option('--json', JSON_HELP)
    .addHelpText('after', examples('triage'))
    .action(async (options: object) => (await import('./commands/triage')).triage(options));

  program
    .command('pick')
    .description("Queue open requests. A person's command.")
    .argument('<id...>', ID_HELP)
    .addHelpText('after', examples('pick hide-expired', 'pick 12 31'))
    .action(async (ids: string[]) => (await import('./commands/moves')).pick(ids));

  program
    .command('requeue')
    .description("Queue a blocked request again, for a new run. A person's command.")
    .argument('<id>', ID_HELP)
    .addHelpText('after', examples('requeue 12'))
    .action(async (id: string) => (await import('./commands/moves')).requeue(id));

  program
    .command('done')
    .description("Mark a request done, once its pull request is merged. A person's command.")
    .argument('<id>', ID_HELP)
    .option('--release <version>', 'the version that has it')
    .option('--docs <url>', 'its published page')
    .addHelpText('after', examples('done 12 --release 2.4.0 --docs https://example.com/docs/expiry'))
    .action(async (id: string, options: object) => (await import('./commands/moves')).done(id, options));
}
