import { Argument, InvalidArgumentError, Option, type Command } from 'commander';
import { FORGE_KINDS } from '../workflows/names';
import type { ScheduleKind, ScheduleOptions } from './commands/schedule';
import { ALLOW_EDITS_HELP, examples, JSON_HELP } from './help';

const ID_HELP = "the request's id on the board";

const MAX_JOBS = 64;

const upTo =
  (most: number) =>
  (text: string): number => {
    if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };

function dollars(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Give an amount above 0, such as 50.');
}

function timeOfDay(text: string): string {
  if (/^([01]?\d|2[0-3]):[0-5]\d$/.test(text)) return text.padStart(5, '0');
  throw new InvalidArgumentError('Give a time such as 05:30.');
}

/** The commands of the request board. */
export function addBoardCommands(program: Command): void {
  program
    .command('requests')
    .summary('list the requests')
    .description('List the requests on the board, with their states.')
    .addOption(
      new Option('--state <state>', 'list only these').choices([
        'open',
        'queued',
        'in_progress',
        'blocked',
        'pr_opened',
        'done',
        'declined',
      ]),
    )
    .option('--json', JSON_HELP)
    .addHelpText('after', examples('lineclear requests', 'lineclear requests --state blocked --json'))
    .action(async (options: object) => (await import('./commands/requests')).requests(options));

  program
    .command('triage')
    .summary('have an agent rank the open requests')
    .description('Have the triage agent rank the open requests. It picks nothing.')
    .option('--json', JSON_HELP)
    .addHelpText('after', examples('lineclear triage'))
    .action(async (options: object) => (await import('./commands/triage')).triage(options));

  program
    .command('pick')
    .summary('queue requests')
    .description("Queue open requests. A person's command.")
    .argument('<id...>', ID_HELP)
    .option('--allow-edits', ALLOW_EDITS_HELP)
    .addHelpText('after', examples('lineclear pick hide-expired', 'lineclear pick 12 31'))
    .action(async (ids: string[], options: object) => (await import('./commands/moves')).pick(ids, options));

  program
    .command('requeue')
    .summary('queue a blocked request again')
    .description("Queue a blocked request again, for a new run. A person's command.")
    .argument('<id>', ID_HELP)
    .option('--allow-edits', ALLOW_EDITS_HELP)
    .option('--force', "take it from another machine's run, which you know to be dead")
    .addHelpText('after', examples('lineclear requeue 12'))
    .action(async (id: string, options: object) => (await import('./commands/moves')).requeue(id, options));

  program
    .command('work')
    .summary('build the queued requests')
    .description('Build the requests that a person has queued, best rank first, within a budget.')
    .option('--jobs <n>', 'how many to build at once', upTo(MAX_JOBS), 1)
    .option('--max <n>', 'start no more than this many', upTo(1_000_000))
    .option('--budget <usd>', 'the most that all may cost together (default: budget.work_usd)', dollars)
    .option('--json', JSON_HELP)
    .addHelpText('after', examples('lineclear work', 'lineclear work --jobs 4 --budget 60'))
    .action(async (options: { jobs: number }) => (await import('./commands/work')).work(options));

  program
    .command('done')
    .summary('mark a finished request done')
    .description("Mark a request done, once its pull request is merged or it was finished by hand. A person's command.")
    .argument('<id>', ID_HELP)
    .option('--release <version>', 'the version that has it')
    .option('--docs <url>', 'its published page')
    .addHelpText('after', examples('lineclear done 12 --release 2.4.0 --docs https://example.com/docs/expiry'))
    .action(async (id: string, options: object) => (await import('./commands/moves')).done(id, options));

  program
    .command('notify-requesters')
    .summary('tell those who asked that it is done or declined')
    .description(
      "Draft a note to each one who asked for a done or declined request, and send it on your word. A person's command.",
    )
    .argument('[id]', `${ID_HELP} (default: every done or declined request)`)
    .option('--release <version>', 'the version that has it, if `done` was not told')
    .option('--docs <url>', 'its published page, if `done` was not told')
    .option('--send', 'send the drafts without asking')
    .addOption(new Option('--json', 'print the drafts and their number as JSON, and send nothing').conflicts('send'))
    .option('--resend-unsure', 'also send those that were cut short, and may have arrived')
    .addHelpText('after', examples('lineclear notify-requesters', 'lineclear notify-requesters 12 --send'))
    .action(async (id: string | undefined, options: object) =>
      (await import('./commands/notify-requesters')).notifyRequesters(id, options),
    );

  addBoardSetupCommands(program);
}

function addBoardSetupCommands(program: Command): void {
  program
    .command('schedule')
    .summary('write timers for triage and work')
    .description('Write timers or a workflow for weekly triage and daily work. It switches nothing on.')
    .addArgument(
      new Argument('[kind]', 'default: launchd on macOS, else systemd').choices([
        'systemd',
        'launchd',
        ...FORGE_KINDS.filter((kind) => kind !== 'local'),
      ]),
    )
    .addOption(
      new Option('--day <day>', 'the day of triage')
        .choices(['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'])
        .default('mon'),
    )
    .option('--at <time>', 'the time of both: local for a timer, UTC for a workflow', timeOfDay, '05:17')
    .option('--jobs <n>', 'how many requests to build at once; a workflow takes a runner for each', upTo(MAX_JOBS), 1)
    .option('--force', 'replace files that differ')
    .addHelpText('after', examples('lineclear schedule', 'lineclear schedule github --jobs 4 --day fri --at 02:30'))
    .action(async (kind: ScheduleKind | undefined, options: ScheduleOptions) =>
      (await import('./commands/schedule')).schedule(kind, options),
    );

  program
    .command('board-plugin')
    .summary("print a WordPress board's plugin")
    .description('Print the WordPress plugin that makes a site a request board.')
    .addHelpText('after', examples('lineclear board-plugin > wp-content/mu-plugins/lineclear-board.php'))
    .action(async () => (await import('./commands/board-plugin')).boardPlugin());
}
