import type { Finding } from '../../record/verdict';
import type { Subject } from '../gate';
import type { Capture, Checkout } from '../ports';
import { listOf } from '../test-reports/wording';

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
