import { Option, type Command } from 'commander';
import { ALLOW_EDITS_HELP, examples, JSON_HELP, MAIN_COMMANDS, repeated } from './help';

const DETACH_HELP = 'go on in the background';

/** The commands that start, show and steer runs. */
export function addRunCommands(program: Command): void {
  program
    .command('run')
    .helpGroup(MAIN_COMMANDS)
    .summary('have agents build a feature or a fix; needs init')
    .description('Take one request to a proved and reviewed branch, or stop and say why.')
    .argument('<request>', "a Markdown file, or a request's id on the board")
    .option('--detach', DETACH_HELP)
    .addOption(new Option('--until <stage>', 'stop once the spec has cleared its gates').choices(['scope']))
    .option('--allow-edits', ALLOW_EDITS_HELP)
    .option('--json', JSON_HELP)
    .addHelpText('after', examples('lineclear run hide-expired', 'lineclear run ~/notes/export.md --until scope'))
    .action(async (request: string, options: object) => (await import('./commands/run')).run(request, options));

  program
    .command('runs')
    .summary('list runs, or show one')
    .description("List this project's runs, or show one with its gates.")
    .argument('[run]', "a run, or a request's id for its latest run")
    .option('--all', 'list the runs of every project')
    .option('--stats', 'show outcomes, cost, and what the gates catch most often')
    .addOption(new Option('--html <file>', 'save the run as a picture, in one HTML file').conflicts(['json', 'all']))
    .option('--json', JSON_HELP)
    .addHelpText(
      'after',
      examples(
        'lineclear runs',
        'lineclear runs hide-expired',
        'lineclear runs hide-expired-1 --html run.html',
        'lineclear runs --stats',
      ),
    )
    .action(async (name: string | undefined, options: object) => (await import('./commands/runs')).runs(name, options));

  program
    .command('resume')
    .summary('go on with a run that stopped')
    .description("Go on after a crash, an outage, a person's decision or a fix by hand.")
    .argument('<run>', "a run, or a request's id for its latest run")
    .addOption(new Option('--approve', 'open the files that its edit asks for, and go on').conflicts('answer'))
    .addOption(
      new Option(
        '--decline [reason]',
        'end an escalation and close its request; the requester can be sent the reason',
      ).conflicts(['approve', 'answer', 'waive']),
    )
    .option('--answer <text>', 'your decision, which goes back to the scoper')
    .option('--waive <file>', 'admit a change to this file, for this run; may be repeated', repeated)
    .option('--detach', DETACH_HELP)
    .option('--json', JSON_HELP)
    .addHelpText(
      'after',
      examples(
        'lineclear resume hide-expired-1 --approve',
        'lineclear resume hide-expired-1 --decline "It is part of the Pro plan"',
        'lineclear resume hide-expired-1 --answer "Take option 2"',
        'lineclear resume hide-expired-1 --waive src/Table.php',
      ),
    )
    .action(async (name: string, options: object) => (await import('./commands/resume')).resume(name, options));

  program
    .command('revise')
    .summary('take up comments on a pull request')
    .description("Take up people's comments and commits, or a base that moved, on an open pull request.")
    .argument('<id>', "the request's id, or one of its runs")
    .option('--detach', DETACH_HELP)
    .option('--json', JSON_HELP)
    .addHelpText('after', examples('lineclear revise hide-expired'))
    .action(async (id: string, options: object) => (await import('./commands/revise')).revise(id, options));

  program
    .command('cancel')
    .summary('stop a run')
    .description('Stop a run and all that it started. Its work is kept.')
    .argument('<run>', "a run, or a request's id for its latest run")
    .addHelpText('after', examples('lineclear cancel hide-expired'))
    .action(async (name: string) => (await import('./commands/cancel')).cancel(name));

  program
    .command('discard')
    .summary("remove a stopped run's files")
    .description("Remove a stopped run's record and checkouts, unpublished work included.")
    .argument('<run>', "the run's full name")
    .addHelpText('after', examples('lineclear discard hide-expired-1'))
    .action(async (name: string) => (await import('./commands/discard')).discard(name));

  program
    .command('drive <record>', { hidden: true })
    .action(async (record: string) => (await import('./commands/drive')).driveDetached(record));

  program
    .command('draft-guard', { hidden: true })
    .action(async () => (await import('../adapters/forges/draft-guard')).runDraftGuard());
}
