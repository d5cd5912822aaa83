import type { Check } from '../../engine/check-suite';
import type { Subject } from '../../engine/gate';
import type { Capture } from '../../engine/ports';
import { markIn } from '../../lint/claims/unverified';
import { openPage } from '../../lint/page';
import { specPath } from '../../model/layout';
import { readText } from '../../repo/tree';
import { listOf } from '../wording';

/** A word in code marks or quotes, or one that only a program would have. */
const NAME = /(?<=[`'"])[\w-]+(?=[`'"])|[\w-]*_[\w-]+/g;

/** By item, the names in the spec's unverified claims that it is to settle. */
async function namesToSettle({ head, request }: Subject): Promise<(item: number) => string[]> {
  const path = specPath(request?.id ?? '');
  const { blocks } = openPage(path, (await readText(head, path)) ?? '', 'spec');
  return (item) => blocks.flatMap((block) => (markIn(block)?.items.includes(item) && block.raw.match(NAME)) || []);
}

/** What a maintainer must know of checks that did the product's part themselves. None of it blocks. */
export async function shortcutsOf(subject: Subject, captures: ReadonlyMap<Check, Capture>): Promise<string[]> {
  const told: string[] = [];
  const claimed = await namesToSettle(subject);
  for (const [{ item }, { shortcuts: { built = [], supplied = [] } = {} }] of captures) {
    const assumed = [...new Set(claimed(item.number))].filter((name) => supplied.includes(name));
    if (built.length > 0)
      told.push(
        `The check of item ${item.number} builds or calls ${listOf(built)} by hand, with no request or host call that reaches that code, so it does not show what a user gets.`,
      );
    if (assumed.length > 0)
      told.push(
        `The unverified claim about ${listOf(assumed)} is only assumed: the check of item ${item.number} writes that itself, and no existing code was seen to use it.`,
      );
  }
  return told;
}
