import type { Verdict } from '../record/verdict';

/** The engine fails this gate itself when the agent changed a file, from its stage's `mayChange`. */
export default function readOnlyGate(): Verdict {
  return { outcome: 'clear', evidence: 'The agent changed no file in its checkout.' };
}
