import type { Finding } from '../../record/verdict';
import type { Subject } from '../../engine/gate';
import type { Capture, Checkouts } from '../../engine/ports';
import type { Check } from '../../engine/check-suite';

/** `evidence` has just run each check on the head, and `real-path` needs only what the site saw of that. */
const onHead = new WeakMap<Checkouts, Map<string, Capture>>();

export function rememberHeadCapture({ checkouts, head }: Subject, { path }: Check, capture: Capture): void {
  onHead.set(checkouts, (onHead.get(checkouts) ?? new Map<string, Capture>()).set(`${head.commit} ${path}`, capture));
}

/** A finding for each check that the site saw go around the product. */
export async function bypassFindings(
  { site, checkouts, head }: Subject,
  checks: Check[],
  run: (check: Check) => Promise<Capture>,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  if (!site) return findings;
  for (const check of checks) {
    const { bypasses = [], name } = onHead.get(checkouts)?.get(`${head.commit} ${check.path}`) ?? (await run(check));
    if (bypasses.length === 0) continue;
    findings.push({
      file: check.path,
      capture: name,
      message: `${bypasses.slice(0, 3).join('; ')}. ${site.bypassAdvice}`,
    });
  }
  return findings;
}
