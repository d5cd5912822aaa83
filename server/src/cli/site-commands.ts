import { InvalidArgumentError, Option, type Command } from 'commander';
import { examples, JSON_HELP, repeated } from './help';

const WP_PATH = ['--wp-path <folder>', 'the WordPress install (default: the one around this folder)'] as const;

const commands = (): Promise<typeof import('./commands/site')> => import('./commands/site');

/** The commands that make a WordPress install a home for agents. */
export function addSiteCommands(program: Command): void {
  const site = program
    .command('site')
    .description('Set up and look after a WordPress install for coding agents.')
    .helpCommand(false)
    .summary('set up a WordPress install for coding agents')
    .addHelpText('after', examples('lineclear site setup --local --dry-run', 'lineclear site status'));

  addSetupFlags(site.command('setup'))
    .description(
      "Write the agents' guidance, permissions, memory and chat. Choices are recorded; run it again to upgrade.",
    )
    .addHelpText(
      'after',
      examples(
        'lineclear site setup --local --wp-path ~/Studio/shop --dry-run',
        'lineclear site setup --runtime opencode --source-mode owned',
        'sudo lineclear site setup --domain example.com --email me@example.com',
      ),
    )
    .action(async (options: object) => (await import('./commands/site-setup')).setup(options));

  site
    .command('status')
    .description('Check that the site is as set-up would leave it. Changes nothing.')
    .option(...WP_PATH)
    .option('--json', JSON_HELP)
    .addHelpText('after', examples('lineclear site status', 'lineclear site status --wp-path ~/Studio/shop --json'))
    .action(async (options: object) => (await import('./commands/site-setup')).status(options));

  site
    .command('agent')
    .description("Start a runtime in the site, with its memory and permissions, as the site's user.")
    .usage('[options] [runtime] [-- ARGUMENTS…]')
    .argument(
      '[words...]',
      "opencode, claude-code or codex (default: the site's first), then the runtime's own arguments",
    )
    .option(...WP_PATH)
    .option('--runtime <name>', 'another way to name the runtime')
    .addHelpText(
      'after',
      examples('lineclear site agent', 'lineclear site agent claude-code -- -p "Which theme is active?"'),
    )
    .action(async (words: string[], options: object) => (await commands()).agent(words, options));

  site
    .command('capture')
    .description("Commit the site's own plugins and themes to git, as a restore point.")
    .option(...WP_PATH)
    .option('-m, --message <text>', 'what to call it')
    .addHelpText('after', examples('lineclear site capture -m "Before the new checkout"'))
    .action(async (options: object) => (await commands()).capture(options));

  site
    .command('request')
    .description("File a request with the site's pipeline, for a person to pick.")
    .argument('<id>', 'a short name, such as hide-expired')
    .argument('[text]', 'what is wanted (default: standard input)')
    .option(...WP_PATH)
    .addHelpText('after', examples('lineclear site request hide-expired "Hide documents after their expiry date."'))
    .action(async (id: string, text: string | undefined, options: object) =>
      (await commands()).request(id, text, options),
    );

  site
    .command('notify')
    .description("Post a notice in the site's chat.")
    .argument('[text]', 'the notice (default: standard input)')
    .option(...WP_PATH)
    .option('--to <id>', "a channel, chat or session other than the bridge's usual one")
    .addHelpText('after', examples('lineclear site notify "The import has finished."'))
    .action(async (text: string | undefined, options: object) => (await commands()).notify(text, options));

  site
    .command('restore')
    .description("Put back the options that a dead run left changed in place, and free the config's site.")
    .option('--all', 'also those that no check was seen to touch')
    .addHelpText('after', examples('lineclear site restore', 'lineclear site restore --all'))
    .action(async (options: object) => (await import('./commands/site-restore')).restore(options));

  site.command('context <file>', { hidden: true }).action(async (file: string) => (await commands()).context(file));
}

function addSetupFlags(setup: Command): Command {
  const oneOf = (flags: string, help: string, choices: string[]): Option => new Option(flags, help).choices(choices);
  const recordedFlag = (name: string, all?: string[]): string[] => {
    if (setup.options.some(({ long }) => long === `--${name.replace(/^-*/, '')}`)) return repeated(name, all);
    throw new InvalidArgumentError('It is no flag of `site setup`.');
  };
  return setup
    .option('--dry-run', 'print the plan, and change nothing')
    .option('--forget <flag>', 'drop a recorded choice, such as owned-source; may be repeated', recordedFlag)

    .optionsGroup('The install:')
    .option(...WP_PATH)
    .option('--existing', 'it is installed already, which is the default')
    .option('--local', 'it is on your own computer, and services run as you')
    .option('--php <program>', "the PHP that reaches its database, such as MAMP's")
    .option('--multisite', 'make it a network')
    .option('--subdomain', 'of subdomains, not subfolders')
    .option('--migrate-non-root', 'move its agent from root to a user of its own')

    .optionsGroup('A fresh Debian or Ubuntu server:')
    .option('--domain <name>', 'install WordPress, PHP, MariaDB, nginx and TLS for this domain')
    .option('--email <address>', 'for the administrator and the certificate')
    .option('--skip-ssl', 'serve plain HTTP')
    .option('--skip-deps', 'install no packages or programs')
    .option('--listen <address:port>', 'serve only here')
    .option('--db-socket <path>', "MariaDB's socket, if it is not the usual one")
    .option('--service-user <name>', "the agent's user (default: a new one)")
    .option('--web-user <name>', "the web server's user (default: www-data)")
    .option('--root', 'let services run as root')

    .optionsGroup('The agents:')
    .option(
      '--runtime <name>',
      'opencode, claude-code or codex; may be repeated (default: those on PATH)',
      (value, all: string[] = []) => [...all, ...value.split(',')],
    )
    .option('--agent-slug <slug>', 'whose SOUL.md and MEMORY.md to use (default: agent)')
    .option('--project <folder>', "the repository whose pipeline takes the agents' requests")
    .option('--skills', 'install the set-up and upgrade skills, which is the default')
    .option('--no-skills', 'leave them out')

    .optionsGroup('What they may touch (a path may be repeated):')
    .addOption(oneOf('--source-mode <mode>', "owned lets them edit the site's own code live", ['workspace', 'owned']))
    .option('--owned-source <path>', 'a plugin or theme to edit, in place of the derived set', repeated)
    .option('--not-owned <slug>', 'leave this out of the derived set', repeated)
    .option('--owned-writable <path>', 'also open wp-config.php or mu-plugins, which are not captured', repeated)
    .option('--log-path <path>', 'a log that they may read', repeated)

    .optionsGroup('Optional parts:')
    .addOption(oneOf('--chat <bridge>', 'its token comes from the environment', ['kimaki', 'cc-connect', 'telegram']))
    .option('--no-chat', 'have no chat bridge')
    .addOption(oneOf('--chat-platform <name>', "cc-connect's platform", ['discord', 'telegram', 'slack']))
    .option('--kimaki-unit <name>', 'the Kimaki unit that serves this site')
    .option('--kimaki-data-dir <folder>', "Kimaki's data")
    .option('--kimaki-lock-port <port>', "Kimaki's lock port")
    .option('--data-machine', 'use Data Machine where it can run, which is the default')
    .option('--no-data-machine', 'keep the memory without it')
    .option('--with-data-machine-code', 'install Data Machine Code')
    .option('--with-claude-code-provider', "install the Claude Code provider for WordPress's AI client")
    .option('--with-homeboy', 'make the site a Homeboy project')
    .option('--with-ai-gateway', 'have the site serve a model to OpenCode')
    .option('--ai-gateway-provider <id>', "the gateway's provider (default: openai)")
    .option('--ai-gateway-model <id>', 'its model (default: gpt-4o-mini)')
    .option('--rotate-ai-gateway-token', 'replace its token');
}
