import { calibrateOn } from '../../app/calibrate/calibrate';
import type { Miss } from '../../app/calibrate/misses';
import { offerProposals } from '../learn/offer';
import { driveWithProgress } from '../run/attend';
import { printOutcome } from '../run/outcome';
import { withoutControlCodes } from '../run/terminal';
import { describeCost } from '../../record/cost';

export async function calibrate(given: string, options: { request?: string; json?: boolean }): Promise<void> {
  const { run, commit, result } = await calibrateOn(given, options, (record) => driveWithProgress(record, options));
  if (!result) return printOutcome(run, options.json);
  if (options.json) return console.log(result.json);
  const cost = describeCost(run.state.turns);
  console.log(withoutControlCodes(`\n${describe(result.misses, commit)}\n\nIts answer (${cost}): ${result.file}\n`));
  if (result.misses.length > 0) await offerProposals(run);
}

function describe(misses: Miss[], commit: string): string {
  const short = commit.slice(0, 7);
  if (misses.length === 0) return `The scoper's answer agrees with ${short} in its files, registration and hooks.`;
  const lines = misses.map(({ kind, message }, index) => `  ${index + 1}. ${kind}: ${message}`);
  return [`The scoper's answer differs from ${short}:`, ...lines].join('\n');
}
