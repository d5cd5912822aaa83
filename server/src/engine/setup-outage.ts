import type { Capture } from './ports';

/** How npm, Yarn, pnpm, Composer, pip, Go and Cargo say that a download broke off or a registry is down. */
const OUTAGE =
  /\b(ECONNRESET|E(SOCKET)?TIMEDOUT|(E|FETCH_)(429|50[0234]))\b|socket hang up|server aborted pending request|connection reset by peer|Read timed out|TLS handshake timeout|curl error (18|28|52|56)\b|spurious network error|Too Many Requests|Bad Gateway|Service (Temporarily )?Unavailable|Gateway Time-?out/i;

/** `setup` or a sandbox failed for a reason that says nothing about the work, so no gate may draw anything from it. */
export class SetupOutage extends Error {}

export function throwIfOutage({ tail, name, refusals }: Capture): void {
  // A refusal by the sandbox breaks a connection too, and time will not mend it.
  if (refusals.length > 0) return;
  const line = tail.split('\n').findLast((text) => OUTAGE.test(text) && !/\b(warn(ing)?|retry(ing)?)\b/i.test(text));
  if (line) throw new SetupOutage(`\`setup\` could not download its packages (${name}): ${line.trim()}`);
}
