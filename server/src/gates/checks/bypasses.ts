import type { Finding } from '../../record/verdict';
import { readText } from '../../repo/tree';
import { lineDiff } from '../additive/lines';
import { isRequestFile } from '../additive/own-files';
import type { Subject } from '../../engine/gate';
import type { Capture, Checkouts } from '../../engine/ports';
import type { SiteUse } from '../../engine/site';
import type { Check } from './suite';

/** The PHP that came with the change. A warning from it fails a check, and its listeners are traced. */
export async function newCodeOf(subject: Subject): Promise<SiteUse['newCode']> {
  const code: SiteUse['newCode'] = {};
  for (const { path, before, after } of subject.changes) {
    if (!after || !/\.(php|inc|phtml)$/i.test(path) || isRequestFile(subject, path)) continue;
    const [now = '', old = ''] = before
      ? await Promise.all([readText(subject.head, path), readText(subject.base, path)])
      : [];
    code[path] = before ? lineDiff(old, now).added.map(({ line }) => line) : true;
  }
  return code;
}

/** `evidence` has just run each check on the head, and `real-path` wants only the trace of that. */
const onHead = new WeakMap<Checkouts, Map<string, Capture>>();

export function rememberTrace({ checkouts, head }: Subject, { path }: Check, capture: Capture): void {
  onHead.set(checkouts, (onHead.get(checkouts) ?? new Map<string, Capture>()).set(`${head.commit} ${path}`, capture));
}

/** The checks that WordPress saw fire a hook themselves. */
export async function tracedByHand(
  subject: Subject,
  checks: Check[],
  run: (check: Check) => Promise<Capture>,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const check of subject.config.site ? checks : []) {
    const { handFired = [], name } =
      onHead.get(subject.checkouts)?.get(`${subject.head.commit} ${check.path}`) ?? (await run(check));
    if (handFired.length === 0) continue;
    findings.push({
      file: check.path,
      capture: name,
      message: `${handFired.slice(0, 3).join('; ')}. That passes even if the product never fires the hook. Drive the code that fires it: request the page with \`lc_get\`, send \`lc_ajax\` or \`lc_rest\`, save the post, or render the shortcode.`,
    });
  }
  return findings;
}
