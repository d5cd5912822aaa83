import { failed, type Finding, type Verdict } from '../record/verdict';
import type { Subject } from '../engine/gate';
import { SetupFailed } from '../engine/ports';
import { freshCheckout, runProjectCommand } from './project-command';
import { rejectedSource } from './new-source';
import type { RunGate } from '../engine/run';
import { conflictVerdict } from './conflicts';
import { reuseClearVerdict } from './reuse-verdict';

const allPassed = (commands: string[]): string => `${commands.map((command) => `\`${command}\``).join(', ')} passed`;

/** A base that cannot be set up excuses nothing. */
async function failsOnBase(subject: Subject, command: string, label: string): Promise<boolean> {
  if (await subject.baseResults.recall('static')) return false;
  try {
    const { checkout } = await freshCheckout(subject, subject.base.commit);
    return (await runProjectCommand(checkout, command, label)).findings.length > 0;
  } catch (error) {
    if (error instanceof SetupFailed) return false;
    throw error;
  }
}

/** With no config, nobody chose the commands, and one that fails on the base too is not judged. */
export async function staticGate(subject: Subject): Promise<Verdict> {
  const commands = subject.config.static;
  const { findings: rejected, disclosures } = await rejectedSource(subject);
  if (rejected.length > 0) return failed(rejected);
  if (commands.length === 0 && disclosures.length > 0)
    return { outcome: 'clear', evidence: 'No new source file was rejected by its language.', disclosures };
  if (commands.length === 0) return { outcome: 'not-applicable', cause: 'no-static' };

  const isBase = subject.head.commit === subject.base.commit;
  const earlier = isBase && (await subject.baseResults.recall('static'));
  if (earlier)
    return { outcome: 'clear', evidence: `${allPassed(commands)}, in an earlier run.`, capture: earlier.capture };

  const { checkout, slot } = await freshCheckout(subject, subject.head.commit);
  const findings: Finding[] = [];
  const red: string[] = [];
  let last: string | undefined;
  for (const [index, command] of commands.entries()) {
    const result = await runProjectCommand(checkout, command, `static-${index + 1}-${slot}`);
    if (result.findings.length === 0) last = result.capture;
    else if (subject.hasNoConfig && (await failsOnBase(subject, command, `static-${index + 1}-base`)))
      red.push(command);
    else findings.push(...result.findings);
  }
  if (findings.length > 0) return failed(findings);
  if (isBase && last !== undefined) await subject.baseResults.keep('static', true, last);
  const passed = commands.filter((command) => !red.includes(command));
  const notJudged = red.map((command) => `\`${command}\` fails on the base too, so it says nothing of the change.`);
  if (passed.length === 0) return { outcome: 'not-applicable', cause: 'red-static', notJudged };
  return {
    outcome: 'clear',
    evidence: [`${allPassed(passed)}.`, ...notJudged].join(' '),
    capture: last,
    ...(disclosures.length > 0 && { disclosures }),
    ...(red.length > 0 && { notJudged }),
  };
}

/** In a revision, conflict markers that were left in a file fail before any command runs. */
export default (async (subject, run, turn) =>
  (await conflictVerdict(run.state.started.revision?.conflicts ?? [], subject.head)) ??
  reuseClearVerdict('static', staticGate)(subject, run, turn)) satisfies RunGate;
