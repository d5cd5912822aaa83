import { existsSync } from 'node:fs';
import { execa, execaSync, type Options } from 'execa';
import { UserError } from '../../system/errors';
import type { SetupPlan } from './plan';
import { isStaged } from './record';
import { findProgram } from '../../system/programs';

/** Runs a step's program, and rejects with the end of what it said. */
export async function runProgram([program = '', ...words]: readonly string[], options: Options = {}): Promise<void> {
  const { failed, all, shortMessage } = await execa(program, words, { ...options, all: true, reject: false });
  if (failed) throw new UserError(`${shortMessage}\n${String(all ?? '').slice(-1500)}`.trim());
}

/** For a question that a program answers with its exit code. */
export function succeeds([program = '', ...words]: readonly string[]): boolean {
  return !execaSync(program, words, { reject: false, stdin: 'ignore' }).failed;
}

/** A container often has no service manager, and a staged root's services are not this machine's. */
export const canStartServices = (): boolean =>
  !isStaged() && (process.platform === 'darwin' || existsSync('/run/systemd/system'));

export function planNpmProgram(plan: SetupPlan, program: string, name: string): void {
  if (findProgram(program)) return;
  const command = ['npm', 'install', '--global', name];
  if (isStaged() || plan.site.choices.skipDeps)
    plan.problems.push(`\`${program}\` is not on PATH. Run \`${command.join(' ')}\`.`);
  else plan.add(`Run ${command.join(' ')}`, () => runProgram(command), true);
}
