import type { Config } from './config-schema';

/** The config with each command that a run executes passed through `change`. */
export function mapCommands(config: Config, change: (command: string) => string): Config {
  const { setup, build, site, runtimes } = config;
  return {
    ...config,
    ...(setup && { setup: change(setup) }),
    ...(build && { build: change(build) }),
    static: config.static.map((command) => change(command)),
    tests: change(config.tests),
    ...(site?.start && { site: { ...site, start: change(site.start) } }),
    runtimes: Object.fromEntries(
      Object.entries(runtimes).map(([role, runtime]) => [
        role,
        runtime?.kind === 'command' ? { ...runtime, command: runtime.command.map((word) => change(word)) } : runtime,
      ]),
    ),
  };
}

/** Every command of the config, as a shell would read it. */
export function commandsOf({ setup, build, tests, site, notify, runtimes, ...config }: Config): string[] {
  const agents = Object.values(runtimes).map((runtime) =>
    runtime?.kind === 'command' ? runtime.command.join(' ') : '',
  );
  return [setup, build, ...config.static, tests, site?.start, notify.command, ...agents].flatMap(
    (command) => command || [],
  );
}
