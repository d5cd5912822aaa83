import { parseCorrection } from '../../model/correction';
import { repeatSearch } from '../receipts/repeat';
import type { Context, Page, Problem } from '../rule';

export async function correctionProblems(page: Page, context: Context): Promise<Problem[]> {
  const { flaws, search } = parseCorrection(page);
  const found = search !== undefined && context.code ? await repeatSearch(search, context) : undefined;
  if (found && 'void' in found)
    flaws.push({ span: page.front.spanOf(['search']), message: `This search could catch nothing. ${found.void}` });
  return flaws.map(({ span, message }) => ({ span, message, severity: 'error' }));
}
