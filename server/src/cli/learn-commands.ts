import type { Command } from 'commander';
import { examples, JSON_HELP, repeated } from './help';

/** The commands by which the pipeline learns from its mistakes. */
export function addLearnCommands(program: Command): void {
  program
    .command('remember')
    .summary('keep a correction for later runs')
    .description('Keep a correction for later runs. With a search or a command, it is a gate too.')
    .argument('[text]', 'what an agent should do, and why')
    .option('--role <role>', 'tell only this role; may be repeated', repeated)
    .option('--path <path>', 'only for changes in this file, folder or glob; may be repeated', repeated)
    .option('--search <search>', 'block a change that adds a hit to this search')
    .option('--command <command>', 'block a change on which this command fails')
    .option('--from <run>', "with no text: show what that run's review, answers or calibration propose")
    .option('--take <number>', 'keep this proposal; may be repeated', repeated)
    .option('--json', 'print the proposals, or the new file, as JSON')
    .addHelpText(
      'after',
      examples(
        'lineclear remember "Use wp_date(): date() ignores the time zone." --search "grep -rnw date src/"',
        'lineclear remember --from hide-expired-1 --take 2',
      ),
    )
    .action(async (text: string | undefined, options: object) =>
      (await import('./commands/remember')).remember(text, options),
    );

  program
    .command('calibrate')
    .summary('test the scoper on a feature of yours')
    .description('Have the scoper plan a feature that you built by hand, blind, and report what it missed.')
    .argument('<commit>', 'the commit, or the merge, that added the feature')
    .option('--request <file>', "the request as a customer made it (default: the commit's message)")
    .option('--json', JSON_HELP)
    .addHelpText('after', examples('lineclear calibrate 3f2c1ab --request notes/export.md'))
    .action(async (commit: string, options: object) =>
      (await import('./commands/calibrate')).calibrate(commit, options),
    );

  program
    .command('guidance')
    .summary('print what agents are told')
    .description("Print what agents are told: the policy, a site's guidance, or the whole prompt of one role.")
    .argument('[role]', 'triage, scope, implement, verify, document or review')
    .option('--wp-path <folder>', "print this site's guidance and memory")
    .option('--permissions', "print the Claude Code settings that deny a person's commands")
    .addHelpText('after', examples('lineclear guidance', 'lineclear guidance scope'))
    .action(async (role: string | undefined, options: object) =>
      (await import('./commands/guidance')).guidance(role, options),
    );
}
