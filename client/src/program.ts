import { execa } from 'execa';
import { ProgressLocation, window, type LogOutputChannel } from 'vscode';

/** In desktop VS Code `process.execPath` is Electron, which this turns into Node. */
export const AS_NODE = { ELECTRON_RUN_AS_NODE: '1' };

/** The command line that ships with the extension. Starting it is the only way in which the editor acts on a run. */
export class Program {
  constructor(
    readonly path: string,
    private readonly log: LogOutputChannel,
  ) {}

  /** Gives its standard output, or rejects with the program's own message. */
  async call(title: string, args: readonly string[], cwd: string): Promise<string> {
    this.log.info(`lineclear ${args.join(' ')}, in ${cwd}`);
    const { stdout, stderr, exitCode, shortMessage } = await window.withProgress(
      { location: ProgressLocation.Notification, title },
      () => execa(process.execPath, [this.path, ...args], { cwd, env: AS_NODE, stdin: 'ignore', reject: false }),
    );
    for (const output of [stdout, stderr]) if (output) this.log.info(output);
    // 1 and 3 tell how a run stands, which the sidebar shows. With no output, they are a crash.
    if (exitCode === 0 || (stdout && (exitCode === 1 || exitCode === 3))) return stdout;
    throw new Error((stderr || stdout).replace(/^lineclear: /gm, '') || shortMessage);
  }
}
