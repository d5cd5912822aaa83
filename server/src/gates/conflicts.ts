import { failed, type Finding, type Verdict } from '../record/verdict';
import { readText, type Tree } from '../repo/tree';

/** Fails if a file that had a conflict still holds git's markers. Tests would not notice them in a readme. */
export async function conflictVerdict(conflicts: readonly Finding[], head: Tree): Promise<Verdict | undefined> {
  const findings: Finding[] = [];
  for (const file of new Set(conflicts.flatMap((conflict) => conflict.file ?? []))) {
    const lines = ((await readText(head, file)) ?? '').split('\n');
    const line = lines.findIndex((text) => /^(<{7}|>{7}) [0-9a-f]{40}/.test(text)) + 1;
    if (line > 0)
      findings.push({ file, line, message: 'The conflict with the base is not resolved. Keep both sides.' });
  }
  return findings.length > 0 ? failed(findings) : undefined;
}
