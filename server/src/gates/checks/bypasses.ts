import type { Finding } from '../../record/verdict';
import type { Subject } from '../../engine/gate';
import type { Capture, Checkouts } from '../../engine/ports';
import type { Check } from '../../engine/check-suite';

/** `evidence` has just run each check on the head, and `real-path` needs only what the site saw of that. */
const onHead = new WeakMap<Checkouts, Map<string, Capture>>();

export function rememberHeadCapture({ checkouts, head }: Subject, { path }: Check, capture: Capture): void {
  onHead.set(checkouts, (onHead.get(checkouts) ?? new Map<string, Capture>()).set(`${head.commit} ${path}`, capture));
}

/** What the site saw of each check on the head. Empty where there is no site. */
export async function capturesOnSite(
  { site, checkouts, head }: Subject,
  checks: Check[],
  run: (check: Check) => Promise<Capture>,
): Promise<Map<Check, Capture>> {
  const captures = new Map<Check, Capture>();
  for (const check of site ? checks : [])
    captures.set(check, onHead.get(checkouts)?.get(`${head.commit} ${check.path}`) ?? (await run(check)));
  return captures;
}

/** A finding for each check that the site saw go around the product. */
export function bypassFindings({ site }: Subject, captures: ReadonlyMap<Check, Capture>): Finding[] {
  return [...captures].flatMap(([{ path }, { bypasses = [], name }]) =>
    bypasses.length > 0
      ? { file: path, capture: name, message: `${bypasses.slice(0, 3).join('; ')}. ${site?.bypassAdvice}` }
      : [],
  );
}
