import { secretsInCommand } from '../../adapters/secrets/commands';
import { CONFIG_FILE, parseConfig, type Config } from '../../model/config';
import { UserError } from '../../system/errors';
import { tryGit } from '../../repo/git';

/**
 * The config as agent files may show it. They are tracked, so they name only the commands of the shared config, whose
 * text is `source`, and none with a secret. A run's prompt names the real ones.
 */
export function withSharedCommands(config: Config, source: string): Config {
  const shared = parseConfig(source).config ?? { tests: 'none', static: [] };
  const isShown = (command: string): boolean => secretsInCommand(command).length === 0;
  return { ...config, tests: isShown(shared.tests) ? shared.tests : 'none', static: shared.static.filter(isShown) };
}

/** Refuses to write a command into a tracked file when it holds a secret that no tracked file has yet. */
export async function refuseNewSecrets(
  project: string,
  commands: readonly string[],
  file = CONFIG_FILE,
): Promise<void> {
  for (const { value } of commands.flatMap(secretsInCommand)) {
    const isTracked = await tryGit(['grep', '--quiet', '--fixed-strings', '-f', '-'], { cwd: project, input: value });
    if (isTracked === undefined)
      throw new UserError(
        `A command holds a secret, and ${file} is meant to be committed. Give the command its secret in a variable, and list that under \`allow.env\`. Nothing was written.`,
      );
  }
}
