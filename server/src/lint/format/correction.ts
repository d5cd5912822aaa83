import { parseCorrection } from '../../model/correction';
import { pathMatcher } from '../../model/policy';
import { repeatSearch } from '../receipts/repeat';
import type { Context, Page, Problem } from '../rule';

/** What the `format` rule finds in a correction of `.lineclear/memory/`. */
export async function correctionProblems(page: Page, context: Context): Promise<Problem[]> {
  const { flaws, search, paths } = parseCorrection(page);
  const found = search !== undefined && context.code ? await repeatSearch(search, context) : undefined;
  if (found && 'void' in found)
    flaws.push({ span: page.front.spanOf(['search']), message: `This search could catch nothing. ${found.void}` });
  const files = paths.length > 0 ? await context.code?.list() : undefined;
  // Only a warning, since the folder may be yet to come.
  const unmatched = paths.filter((path) => files && !files.some(pathMatcher([path])));
  return [
    ...flaws.map(({ span, message }): Problem => ({ span, message, severity: 'error' })),
    ...unmatched.map((path): Problem => ({
      span: page.front.spanOf(['paths']),
      message: `No file matches \`${path}\`, so the correction does not hold there. Paths start at the project's root, and \`**/\` stands for any folder.`,
      severity: 'warning',
    })),
  ];
}
