import { Option, type Command } from 'commander';

const JSON_HELP = 'print the result as JSON, and nothing else, on standard output';
const DETACH_HELP = 'go on in the background';

/** The commands that start, show and steer runs. */
export function addRunCommands(program: Command): void {
  program
    .command('run')
    .description('Take one request to a proved and reviewed branch, or stop and say why.')
    .argument('<request>', "a Markdown file, or a request's id on the board")
    .option('--detach', DETACH_HELP)
    .addOption(new Option('--until <stage>', 'stop once the spec has cleared its gates').choices(['scope']))
    .option('--json', JSON_HELP)
    .addHelpText('after', '\nExamples:\n  lineclear run hide-expired\n  lineclear run ~/notes/export.md --until scope')
    .action(async (request: string, options: object) => (await import('./commands/run')).run(request, options));

  program
    .command('runs')
    .description("List this project's runs, or show one with its gates.")
    .argument('[run]', "a run, or a request's id for its latest run")
    .option('--all', 'list the runs of every project')
    .option('--stats', 'show outcomes, cost, and what the gates catch most often')
    .addOption(new Option('--html <file>', 'save the run as a picture, in one HTML file').conflicts(['json', 'all']))
    .option('--json', JSON_HELP)
    .action(async (name: string | undefined, options: object) => (await import('./commands/runs')).runs(name, options));

  program
    .command('resume')
    .description("Go on after a crash, an outage, a person's decision or a fix by hand.")
    .argument('<run>', "a run, or a request's id for its latest run")
    .option('--answer <text>', 'your decision, which goes back to the scoper')
    .option(
      '--waive <file>',
      'admit a change to this file, for this run; may be repeated',
      (file, all: string[] = []) => [...all, file],
    )
    .option('--detach', DETACH_HELP)
    .option('--json', JSON_HELP)
    .addHelpText(
      'after',
      '\nExamples:\n  lineclear resume hide-expired-1 --answer "Take option 2"\n  lineclear resume hide-expired-1 --waive src/Table.php',
    )
    .action(async (name: string, options: object) => (await import('./commands/resume')).resume(name, options));

  program
    .command('revise')
    .description("Take up people's comments and commits, or a base that moved, on an open pull request.")
    .argument('<id>', "the request's id, or one of its runs")
    .option('--detach', DETACH_HELP)
    .option('--json', JSON_HELP)
    .action(async (id: string, options: object) => (await import('./commands/revise')).revise(id, options));

  program
    .command('cancel')
    .description('Stop a run and all that it started. Its work is kept.')
    .argument('<run>', "a run, or a request's id for its latest run")
    .action(async (name: string) => (await import('./commands/cancel')).cancel(name));

  program
    .command('discard')
    .description("Remove a stopped run's record and checkouts, unpublished work included.")
    .argument('<run>', "the run's full name")
    .action(async (name: string) => (await import('./commands/discard')).discard(name));

  program
    .command('prove')
    .description('Run every gate that needs no agent on HEAD, whoever wrote it.')
    .option('--spec <file>', 'the spec to judge by (default: the one that the change adds)')
    .option('--base <ref>', "what the change is against (default: the config's base)")
    .addOption(new Option('--annotate', "also print findings as GitHub Actions' annotations").conflicts('json'))
    .option('--json', JSON_HELP)
    .addHelpText('after', '\nExample:\n  lineclear prove --base origin/main')
    .action(async (options: object) => (await import('./commands/prove')).prove(options));

  program
    .command('drive <record>', { hidden: true })
    .action(async (record: string) => (await import('./commands/drive')).driveDetached(record));
}
