import { failed, type Finding, type Verdict } from '../record/verdict';
import type { Subject } from '../engine/gate';
import { SetupFailed, type Capture } from '../engine/ports';
import { freshCheckout, runProjectCommand } from './project-command';
import { newComplaints } from './new-complaints';
import { rejectedSource } from './new-source';
import type { RunGate } from '../engine/run';
import { conflictVerdict } from './conflicts';
import { reuseClearVerdict } from './reuse-verdict';

const allPassed = (commands: string[]): string => `${commands.map((command) => `\`${command}\``).join(', ')} passed`;

const MOST_COMPLAINTS = 20;

/** A base that cannot be set up excuses nothing. */
async function failureOnBase(subject: Subject, command: string, label: string): Promise<Capture | undefined> {
  if (await subject.baseResults.recall('static')) return undefined;
  try {
    const { checkout } = await freshCheckout(subject, subject.base.commit);
    const { findings, capture } = await runProjectCommand(checkout, command, label);
    return findings.length > 0 ? capture : undefined;
  } catch (error) {
    if (error instanceof SetupFailed) return undefined;
    throw error;
  }
}

async function newFindings(subject: Subject, command: string, onBase: Capture, onHead: Capture): Promise<Finding[]> {
  const complaints = await newComplaints(subject, onBase, onHead);
  const capture = onHead.name;
  const findings: Finding[] = complaints.slice(0, MOST_COMPLAINTS).map(({ file, line, message }) => ({
    file,
    line,
    capture,
    message: `\`${command}\` fails on the base too, but this complaint is new: ${line ? message : `${message} ${file}`.trim()}`,
  }));
  const more = complaints.length - findings.length;
  return more > 0 ? [...findings, { capture, message: `\`${command}\` has ${more} more that are new.` }] : findings;
}

/** With no config, nobody chose the commands, and of one that fails on the base too only new complaints count. */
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
    if (result.findings.length === 0) {
      last = result.capture.name;
      continue;
    }
    const onBase = subject.hasNoConfig && (await failureOnBase(subject, command, `static-${index + 1}-base`));
    if (onBase) red.push(command);
    findings.push(...(onBase ? await newFindings(subject, command, onBase, result.capture) : result.findings));
  }
  if (findings.length > 0) return failed(findings);
  if (isBase && last !== undefined) await subject.baseResults.keep('static', true, last);
  const passed = commands.filter((command) => !red.includes(command));
  const notJudged = red.map(
    (command) => `\`${command}\` fails on the base too, and no new complaint was found in its output.`,
  );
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
