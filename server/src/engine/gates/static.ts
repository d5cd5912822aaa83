import { failed, type Finding } from '../../record/verdict';
import type { Gate } from '../gate';
import { freshCheckout, modifiedFinding } from './project-command';

export const staticGate: Gate = async (subject) => {
  const commands = subject.config.static;
  if (commands.length === 0) return { outcome: 'not-applicable', cause: 'no-static' };

  const { checkout, slot } = await freshCheckout(subject, subject.head.commit);
  const findings: Finding[] = [];
  let last: string | undefined;
  for (const [index, command] of commands.entries()) {
    const capture = await checkout.run({ command, label: `static-${index + 1}-${slot}`, purpose: 'test' });
    last = capture.name;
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
  }
  if (findings.length > 0) return failed(findings);
  return {
    outcome: 'clear',
    evidence: `${commands.map((command) => `\`${command}\``).join(', ')} passed.`,
    capture: last,
  };
};
