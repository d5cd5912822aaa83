import which from 'which';
import type { Config } from '../../model/config';
import { realPath } from '../../system/paths';
import { sha256, splitWords } from '../../system/text';
import type { Environment } from './boundary';
import { statOptional } from './home';

/** A command may start these without naming them. */
const INTERPRETERS = splitWords('node php python python3 go rustc ruby java');
/** These differ between two terminals. The programs that PATH leads to stand in for it. */
const PER_TERMINAL = ['PATH', 'TMPDIR', 'FNM_MULTISHELL_PATH'];

/** Changes with what the config's commands get from this machine: programs, variables and package managers' settings. */
export function machineKey({ setup, tests, ...config }: Config, env: Environment, settings: string[]): string {
  const words = [setup, tests, ...config.static].join(' ').match(/(?<![\w./-])[\w/][\w./-]*/g) ?? [];
  const named = [...new Set([...INTERPRETERS, ...words])].filter((word) => word.indexOf('/') <= 0);
  const programs = [process.argv[1] ?? '', ...named.flatMap((word) => which.sync(word, { nothrow: true }) ?? [])];
  const stamps = programs.map(realPath).map((path) => [path, statOptional(path)?.size, statOptional(path)?.mtimeMs]);
  const variables = Object.entries(env).filter(([name]) => !PER_TERMINAL.includes(name.toUpperCase()));
  return sha256(JSON.stringify([process.platform, process.arch, stamps, variables.sort(), settings]));
}
