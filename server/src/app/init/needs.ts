import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../../model/config';
import { isInstalled } from '../../system/programs';

/** The program that a shell line starts first. One with a path is in the checkout, which `setup` fills. */
const FIRST_PROGRAM = /^(?:cd .*? && )?(?:\w+=[\w./:-]* )*([\w.-]+)(?: |$)/;
const SHELL_WORDS = /^(\.|cd|eval|exec|exit|export|source|set|unset|if|for|while|case|command|time|ulimit|umask|trap)$/;

/** What the config's commands need and this machine lacks, a sentence each. Runs none of them. */
export function unmetNeeds(project: string, config: Config): string[] {
  const commands = [config.setup, config.build, ...config.static, config.tests === 'none' ? undefined : config.tests];
  const programs = new Set(commands.flatMap((command) => FIRST_PROGRAM.exec(command ?? '')?.[1] ?? []));
  // A run gives its commands the site's own.
  if (config.site) programs.delete('php');
  return [
    ...[...programs]
      .filter((program) => !SHELL_WORDS.test(program) && !isInstalled(program))
      .map((program) => `The config runs \`${program}\`, which is not on PATH. Install it, or change the command.`),
    ...config.copy
      .filter((path) => !existsSync(join(project, path)))
      .map((path) => `\`copy\` names ${path}, which does not exist in ${project}. Put it there, or take it out.`),
  ];
}
