import type { Finding } from '../record/verdict';
import type { Subject } from '../engine/gate';
import type { Capture, Checkout } from '../engine/ports';
import { listOf } from './wording';

/** The commit as `setup` left it. Preflight judges the base itself, which keeps to its own slot. */
export async function freshCheckout(
  { checkouts, base }: Subject,
  commit: string,
): Promise<{ checkout: Checkout; slot: 'base' | 'head' }> {
  const slot = commit === base.commit ? 'base' : 'head';
  const checkout = await checkouts.open(slot, commit);
  await checkout.reset();
  return { checkout, slot };
}

/** What passed after the command had changed files is not the commit. */
export function modifiedFinding(command: string, files: string[], capture: Capture): Finding | undefined {
  if (files.length === 0) return undefined;
  return {
    file: files[0],
    capture: capture.name,
    message: `\`${command}\` changed tracked files, so it did not judge the commit as it is: ${listOf(files)}. Commit what it writes, or have it only check.`,
  };
}

/** A command that must exit 0 and change no tracked file. */
export async function runProjectCommand(
  checkout: Checkout,
  command: string,
  label: string,
): Promise<{ findings: Finding[]; capture: Capture }> {
  const findings: Finding[] = [];
  const capture = await checkout.run({ command, label, purpose: 'test' });

  if (capture.timedOut || capture.exit !== 0) {
    const ending = capture.exit === undefined ? 'was ended by a signal' : `exited with ${capture.exit}`;
    const message = `\`${command}\` ${capture.timedOut ? 'ran out of time' : ending}:\n${capture.tail}`;
    findings.push({ message: message.trimEnd(), capture: capture.name });
  }
  const modified = modifiedFinding(command, await checkout.modified(), capture);
  if (modified) {
    findings.push(modified);
    await checkout.reset();
  }
  return { findings, capture };
}
