import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, open, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { ProgressLocation, window, type LogOutputChannel } from 'vscode';
import { stateFolder } from '../../server/src/record/home';
import { OWN_PROCESS, userEnvironment } from './environment';
import { forgeEnvironment } from './github';
import { inTerminal } from './terminal';
import { endChild } from '../../server/src/record/process';

/** These exit codes tell how a run stands, which the sidebar shows. With no output, they are a crash. */
const RUN_STATUS_EXITS = [1, 3];

/** The command line that ships with the extension. Starting it is the only way in which the editor acts on a run. */
export class CommandLine {
  private user?: Promise<NodeJS.ProcessEnv>;

  constructor(
    readonly path: string,
    private readonly log: LogOutputChannel,
  ) {}

  /** The person's own variables, found once. The state folder is the one that the sidebar reads, whatever they say. */
  environment(): Promise<NodeJS.ProcessEnv> {
    return (this.user ??= userEnvironment(process.env).then(({ variables, warning }) => {
      if (warning !== undefined) void window.showWarningMessage(warning);
      return { ...variables, ...OWN_PROCESS, LINECLEAR_HOME: stateFolder() };
    }));
  }

  /** Gives its standard output, or rejects with the program's own message. With an exit code of `answers`, any output counts. */
  async ask(args: readonly string[], cwd: string, input = '', answers = RUN_STATUS_EXITS): Promise<string> {
    this.log.info(`lineclear ${args.join(' ')}, in ${cwd}`);
    const env = await this.environmentIn(cwd);
    const options = { cwd, env, input, reject: false };
    const { stdout, stderr, exitCode, shortMessage } = await execa(process.execPath, [this.path, ...args], options);
    if (stderr) this.log.info(stderr);
    if (exitCode === 0 || (stdout && answers.includes(exitCode ?? -1))) return stdout;
    throw new Error((stderr || stdout).replace(/^lineclear: /gm, '') || shortMessage);
  }

  /** Like `ask`, with a progress notification. */
  async call(title: string, args: readonly string[], cwd: string, answers = RUN_STATUS_EXITS): Promise<string> {
    const printed = await window.withProgress({ location: ProgressLocation.Notification, title }, () =>
      this.ask(args, cwd, '', answers),
    );
    this.log.info(printed);
    return printed;
  }

  /** For a command that may take hours. It outlives the window, so its output goes to a file, and is given at its end. */
  async runDetached(title: string, args: readonly string[], cwd: string): Promise<string> {
    const file = join(stateFolder(), 'logs', `${args[0]}-${Date.now()}.log`);
    await mkdir(dirname(file), { recursive: true });
    this.log.info(`lineclear ${args.join(' ')}, in ${cwd}. Its output goes to ${file}`);
    const env = await this.environmentIn(cwd);
    const output = await open(file, 'w');
    const child = spawn(process.execPath, [this.path, ...args], {
      cwd,
      env,
      detached: true,
      windowsHide: true,
      stdio: ['ignore', output.fd, output.fd],
    });
    const ended = once(child, 'exit');
    await window.withProgress({ location: ProgressLocation.Notification, title, cancellable: true }, (_, token) => {
      token.onCancellationRequested(() => endChild(child));
      return ended.finally(() => output.close());
    });
    const printed = (await readFile(file, 'utf8')).trim();
    this.log.info(printed);
    return printed;
  }

  /** For a command whose output is a report to read. Gives its exit code. */
  async show(args: readonly string[], cwd: string): Promise<number | null> {
    const env = await this.environmentIn(cwd);
    return inTerminal(`lineclear ${args[0]}`, `lineclear ${args.join(' ')}`, () =>
      spawn(process.execPath, [this.path, ...args], { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] }),
    );
  }

  private async environmentIn(project: string): Promise<NodeJS.ProcessEnv> {
    const variables = await this.environment();
    return { ...variables, ...(await forgeEnvironment(project, variables)) };
  }
}
