import { hits } from '../receipts/outcome';
import { searchOnce } from '../receipts/repeat';
import type { Context, Edit, Page } from '../rule';
import { checkClaim } from './check';
import type { Claim } from './find';

/** In a table with empty columns for the command and its count, those are filled in. */
function fillRow({ block }: Claim, command: string, count: number): Edit[] {
  const cellsOf = (row: string): RegExpExecArray[] => [...row.matchAll(/(?<=^|\|)(?:\\.|[^|])+|(?<=\|)(?=\|)/g)];
  const [titles, cells] = [cellsOf(block.header ?? ''), cellsOf(block.raw)];
  const fill = (title: RegExp, text: string): Edit[] => {
    const cell = cells[titles.findIndex(([words]) => title.test(words))];
    if (!cell || /\w/.test(cell[0])) return [];
    const start = block.span.start + cell.index;
    return [{ span: { start, end: start + cell[0].length }, text: ` ${text} ` }];
  };
  const counted = fill(/\b(?:hits|count|matches|results?)\b/i, `${count}`);
  const filled = fill(
    /\b(?:command|search|receipt|evidence)\b/i,
    counted.length > 0 ? `\`${command}\`` : `\`${command}\` → ${hits(count)}`,
  );
  return filled.length > 0 ? [...filled, ...counted] : [];
}

/** No edits unless a search bears on the claim and supports it. */
export async function writeReceipt(claim: Claim, page: Page, context: Context): Promise<Edit[]> {
  const receipts: string[] = [];
  const { searches } = await checkClaim(claim, context);
  for (const { command, explanation } of searches) {
    const outcome = await searchOnce(command, context, page.path);
    if ('void' in outcome || outcome.doubt || outcome.inAnyCase || (outcome.count > 0 && !explanation)) return [];
    const inRow = claim.block.kind === 'row' && searches.length === 1 ? fillRow(claim, command, outcome.count) : [];
    if (inRow.length > 0) return inRow;
    receipts.push(`\`${command}\` → ${hits(outcome.count)}${outcome.count > 0 ? `, and ${explanation}` : ''}`);
  }
  const { end } = claim.sentence;
  return receipts.length > 0 ? [{ span: { start: end, end }, text: ` (${receipts.join('; ')})` }] : [];
}
