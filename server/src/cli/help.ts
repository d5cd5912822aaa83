import type { Command } from 'commander';

export const JSON_HELP = 'print the result as JSON, and nothing else, on standard output';

/** The heading that `--help` opens with. */
export const MAIN_COMMANDS = 'Start with one of these:';

/** The end of a command's help. Each line is as it would be typed. */
export function examples(...lines: string[]): string {
  return `\nExample${lines.length > 1 ? 's' : ''}:${lines.map((line) => `\n  ${line}`).join('')}`;
}

/** Gathers the values of an option that may be repeated. */
export const repeated = (value: string, all: string[] = []): string[] => [...all, value];

/** Commander's own takes one word only, and does not say when it knows no such command. */
export function addHelpCommand(program: Command): void {
  program
    .command('help')
    .summary("print a command's options and examples")
    .description("Print a command's options and examples.")
    .argument('[command...]', 'default: the list of commands')
    .addHelpText('after', examples('lineclear help run', 'lineclear help site setup'))
    .action((words: string[]) => {
      const below = (parent: Command, word: string): Command =>
        parent.commands.find((command) => command.name() === word) ??
        program.error(`error: unknown command '${words.join(' ')}'`);
      words.reduce(below, program).outputHelp();
    });
}

export const ALLOW_EDITS_HELP = 'approve in advance the edit of existing code that its spec may ask for';
