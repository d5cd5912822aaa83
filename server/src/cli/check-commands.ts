import { Option, type Command } from 'commander';
import type { LintOptions } from './commands/lint';
import { examples, JSON_HELP } from './help';

/** The commands that judge a plan or a change, with no agent. */
export function addCheckCommands(program: Command): void {
  program
    .command('lint')
    .summary('check a plan against the code; needs no set-up')
    .description(
      'Check what a plan says about the code. With no path, check the config and every agent file, spec and check.',
    )
    .argument('[path...]', 'files or folders; any Markdown file has its claims checked')
    .option(
      '--base <ref>',
      "look for gates lost since this commit (default: the merge base with the config's base, else HEAD)",
    )
    .addOption(
      new Option('--format <format>', 'how to print the findings').choices(['text', 'json', 'github']).default('text'),
    )
    .option('--strict', 'exit with 1 on warnings too')
    .addHelpText(
      'after',
      examples('lineclear lint plan.md', 'lineclear lint', 'lineclear lint --base origin/main --format github'),
    )
    .action(async (paths: string[], options: LintOptions) => (await import('./commands/lint')).lint(paths, options));

  program
    .command('prove')
    .summary('prove a change with your tests; needs no set-up')
    .description('Run every gate that needs no agent on a commit or on uncommitted work, whoever wrote it.')
    .argument('[commit]', 'one that the base already has is judged against its parent (default: HEAD)')
    .option('--working-tree', 'judge the files as they are on disk, with what is not committed')
    .option('--spec <file>', 'the spec to judge by (default: the one that the change adds)')
    .option('--base <ref>', "what the change is against (default: the config's base)")
    .option('--allow-edits', 'take an edit as approved, where the run that approved it is on another machine')
    .option('--strict', 'block on a changed line that no test holds')
    .addOption(new Option('--annotate', "also print findings as GitHub Actions' annotations").conflicts('json'))
    .option('--json', JSON_HELP)
    .addHelpText(
      'after',
      examples(
        'lineclear prove --working-tree',
        'lineclear prove',
        'lineclear prove 3f2c1ab',
        'lineclear prove --base origin/main --spec plan.md',
      ),
    )
    .action(async (commit: string | undefined, options: object) =>
      (await import('./commands/prove')).prove(commit, options),
    );
}

/** The test reader and the redactor, for use on any command or stream. */
export function addToolCommands(program: Command): void {
  program
    .command('tests')
    .summary('pass only if tests really ran')
    .description('Run one test command, and pass only if tests really ran and passed. Needs no config.')
    .usage('[options] -- COMMAND…')
    .argument('<command...>', 'the test command and its arguments')
    .option('--report <glob>', 'judge the JUnit or TAP files that the command writes')
    .addHelpText(
      'after',
      examples('lineclear tests -- npm test', 'lineclear tests --report junit.xml -- phpunit --log-junit junit.xml'),
    )
    .action(async (command: string[], options: { report?: string }) =>
      (await import('./commands/tests')).tests(command, options),
    );

  program
    .command('redact')
    .summary('remove secrets from a stream')
    .description('Copy standard input to standard output, with secrets removed.')
    .addHelpText('after', examples('lineclear redact < debug.log', 'curl -v https://dev.local 2>&1 | lineclear redact'))
    .action(async () => (await import('./commands/redact')).redact());
}
