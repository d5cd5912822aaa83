import { Option, type Command } from 'commander';
import { FORGE_KINDS } from '../workflows/names';
import type { DoctorOptions } from './commands/doctor';
import type { InitOptions } from './commands/init';
import type { SmokeOptions } from './commands/smoke';
import { examples, JSON_HELP } from './help';

/** The commands that a new user meets first, in that order. */
export function addSetupCommands(program: Command): void {
  program
    .command('demo')
    .summary('see a whole run on a sample; needs no key')
    .description('Run the whole pipeline on a sample, with a scripted agent and the real gates. No key, no network.')
    .option('--json', JSON_HELP)
    .option('--detach', 'return at once, and go on in the background')
    .addHelpText('after', examples('lineclear demo', 'lineclear demo --json'))
    .action(async (options: { json?: boolean; detach?: boolean }) => (await import('./commands/demo')).demo(options));

  program
    .command('init')
    .summary('set up this project')
    .description('Ask four questions, then write the config and the agent files. Keeps your files and edits.')
    .option('-y, --yes', 'ask nothing, and keep the safe defaults')
    .option(
      '--plugin',
      'also install the plugin in Claude Code, Codex and OpenCode, which checks their plans and changes',
    )
    .option('--same-vendor', "let the implementer's vendor review its work")
    .option('--no-sandbox', 'write `sandbox: false`')
    .addOption(new Option('--forge <kind>', 'where a run is published').choices(FORGE_KINDS))
    .option('--reviewer <login>', 'who is asked to review a pull request')
    .option(
      '--workflow <package>',
      'write a workflow that proves each pull request; npm installs Lineclear from <package>',
    )
    .option('--answers <json>', 'answers in place of those found: source, register, edit, protect (lists); tests, docs')
    .option('--upgrade', "bring the agent files up to today's, keeping your edits")
    .option('--preview', 'print each file as JSON, { path, text, current? }, and write nothing')
    .option('--detect', 'print what was found as JSON, and write nothing')
    .addOption(
      new Option('--json', 'for the editor: print the advice as JSON, and all else on standard error').hideHelp(),
    )
    .addHelpText(
      'after',
      examples(
        'lineclear init',
        'lineclear init --yes --same-vendor',
        `lineclear init --answers '{"tests": "make check", "docs": "none"}'`,
      ),
    )
    .action(async (options: InitOptions) => (await import('./commands/init')).init(options));

  program
    .command('doctor')
    .summary('check the tools, sign-in and sandbox')
    .description(
      "Check git, the config and the forge, and, inside the sandbox, the agents' sign-in and hosts and the project's interpreters. Spends no tokens.",
    )
    .option('--report [file]', 'also write a redacted file to attach to a bug report')
    .addHelpText('after', examples('lineclear doctor', 'lineclear doctor --report'))
    .action(async (options: DoctorOptions) => (await import('./commands/doctor')).doctor(options));

  program
    .command('drill')
    .summary('plant faults, and see the gates catch them')
    .description('Plant known faults in a copy of the project, and show which gate catches each. Spends no tokens.')
    .option('--json', JSON_HELP)
    .addHelpText('after', examples('lineclear drill', 'lineclear drill --json'))
    .action(async (options: { json?: boolean }) => (await import('./commands/drill')).drill(options));

  program
    .command('smoke')
    .summary('try your own agents on the sample; spends tokens')
    .description(
      "Have this project's agents build the demo's request, under a small budget. Spends tokens, so it asks first.",
    )
    .option('-y, --yes', 'start without asking')
    .option('--usd <dollars>', 'the most that it may cost, as the agents report it', '3')
    .option('--json', JSON_HELP)
    .addHelpText('after', examples('lineclear smoke', 'lineclear smoke --yes --usd 5 --json'))
    .action(async (options: SmokeOptions) => (await import('./commands/smoke')).smoke(options));
}
