import { failed, type Finding } from '../record/verdict';
import type { Gate } from '../engine/gate';
import { freshCheckout, runProjectCommand } from './project-command';
import { rejectedSource } from './new-source';
import type { RunGate } from '../engine/run';
import { conflictVerdict } from './conflicts';
import { reuseClearVerdict } from './reuse-verdict';

export const staticGate: Gate = async (subject) => {
  const commands = subject.config.static;
  const { findings: rejected, disclosures } = await rejectedSource(subject);
  if (rejected.length > 0) return failed(rejected);
  if (commands.length === 0 && disclosures.length > 0)
    return { outcome: 'clear', evidence: 'No new source file was rejected by its language.', disclosures };
  if (commands.length === 0) return { outcome: 'not-applicable', cause: 'no-static' };

  const passed = `${commands.map((command) => `\`${command}\``).join(', ')} passed`;
  const isBase = subject.head.commit === subject.base.commit;
  const earlier = isBase && (await subject.baseResults.recall('static'));
  if (earlier) return { outcome: 'clear', evidence: `${passed}, in an earlier run.`, capture: earlier.capture };

  const { checkout, slot } = await freshCheckout(subject, subject.head.commit);
  const findings: Finding[] = [];
  let last: string | undefined;
  for (const [index, command] of commands.entries()) {
    const result = await runProjectCommand(checkout, command, `static-${index + 1}-${slot}`);
    findings.push(...result.findings);
    last = result.capture;
  }
  if (findings.length > 0) return failed(findings);
  if (isBase && last !== undefined) await subject.baseResults.keep('static', true, last);
  return { outcome: 'clear', evidence: `${passed}.`, capture: last, ...(disclosures.length > 0 && { disclosures }) };
};

/** In a revision, conflict markers that were left in a file fail before any command runs. */
export default (async (subject, run, turn) =>
  (await conflictVerdict(run.state.started.revision?.conflicts ?? [], subject.head)) ??
  reuseClearVerdict('static', staticGate)(subject, run, turn)) satisfies RunGate;
