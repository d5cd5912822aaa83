import { Command } from 'commander';
import manifest from '../../../package.json';
import { addBoardCommands } from './board-commands';
import { addCheckCommands, addToolCommands } from './check-commands';
import { addHelpCommand, examples, MAIN_COMMANDS } from './help';
import { addLearnCommands } from './learn-commands';
import { addRunCommands } from './run-commands';
import { addServerCommands } from './server-commands';
import { addSetupCommands } from './setup-commands';
import { addSiteCommands } from './site-commands';

const EXIT_CODES = `
Exit codes:
  0  done, or nothing was found
  1  a gate or a check failed, or the run was cancelled
  2  bad input, or a set-up that cannot work
  3  the run waits for your decision, or for an outage to pass`;

/** Every command, with its options and help. A command's code is imported when it is called, so start-up stays short. */
export function createProgram(): Command {
  const program = new Command('lineclear')
    .description(manifest.description)
    .version(manifest.version, '-V, --version', 'print the version')
    .helpOption('-h, --help', 'print this help')
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .showHelpAfterError('Add --help to see the usage and examples.')
    .addHelpText(
      'after',
      examples(
        'lineclear lint plan.md',
        'lineclear prove --working-tree',
        'lineclear run hide-expired.md',
        'lineclear run --help',
      ),
    )
    .addHelpText('after', EXIT_CODES)
    .exitOverride();
  addCheckCommands(program.commandsGroup(MAIN_COMMANDS));
  addSetupCommands(program.commandsGroup('Try it, and set it up:'));
  addRunCommands(program.commandsGroup('Follow and steer runs:'));
  addBoardCommands(program.commandsGroup('Work from a request board:'));
  addLearnCommands(program.commandsGroup('Teach the agents:'));
  addSiteCommands(program.commandsGroup('WordPress:'));
  addToolCommands(program.commandsGroup('Other:'));
  addServerCommands(program);
  addHelpCommand(program);
  return program;
}
