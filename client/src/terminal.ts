import type { ChildProcess } from 'node:child_process';
import { EventEmitter, ThemeIcon, window, type Terminal } from 'vscode';
import { endChild } from '../../server/src/record/process';

const CTRL_C = '\x03';

/** The last terminal whose command has ended. It is closed when the next one opens. */
let finishedTerminal: Terminal | undefined;

/**
 * Shows a command's output as it comes, and gives its exit code. The terminal is the extension's own, so that
 * the command's environment, which may hold a token, is never handed to VS Code's terminal host.
 */
export function inTerminal(name: string, heading: string, start: () => ChildProcess): Promise<number | null> {
  const written = new EventEmitter<string>();
  const write = (text: string): void => written.fire(text.replace(/\r?\n/g, '\r\n'));
  let child: ChildProcess | undefined;
  finishedTerminal?.dispose();
  return new Promise((resolve) => {
    const pty = {
      onDidWrite: written.event,
      open() {
        write(`\x1b[1m${heading}\x1b[0m\n\n`);
        child = start();
        for (const stream of [child.stdout, child.stderr]) stream?.setEncoding('utf8').on('data', write);
        child.on('error', ({ message }) => write(`${message}\n`));
        child.on('close', (code) => {
          write(`\n\x1b[2m${code === null ? 'Stopped.' : `Ended with exit code ${code}.`}\x1b[0m\n`);
          finishedTerminal = terminal;
          resolve(code);
        });
      },
      close: () => void (child ? endChild(child) : resolve(null)),
      handleInput: (typed: string) => void (typed === CTRL_C && child && endChild(child, 'SIGINT')),
    };
    const terminal = window.createTerminal({ name, pty, iconPath: new ThemeIcon('checklist') });
    terminal.show(true);
  });
}
