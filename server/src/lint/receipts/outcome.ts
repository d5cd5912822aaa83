import { BATCH_SECONDS, PASS_SECONDS } from '../../repo/scan';
import { OutOfTime, runWithTimeLimit } from '../../system/time-limit';
import { parseSearch } from './command/parse';
import { splitCommand } from './command/shell';
import type { Search } from './command/stage';
import { expandWord } from './files/places';
import { impossibleBranch, inAnyCase, rereadingsOf, withGreps } from './rereadings';
import { runSearch, type Result } from './run/run';
import { STEP_LIMIT, type Setting } from './run/setting';
import { Void } from './void';

export interface Counted {
  count: number;
  /** The first few that it prints. */
  lines: string[];
  /** What the same command gives with another common shell, locale or build of grep. Never 0. */
  elsewhere: number[];
  /** Why its zero proves nothing. */
  doubt?: string;
  /** For a zero: what it finds when case is ignored, if anything. */
  inAnyCase?: Pick<Result, 'count' | 'lines'>;
}

export type Outcome = Counted | { void: string; outOfTime?: boolean };

const MOST_CHARACTERS = 2000;
const MOST_PATIENCE = 20;

export const hits = (count: number): string => `${count} ${count === 1 ? 'hit' : 'hits'}`;

async function countHits(command: string, setting: Setting): Promise<Counted> {
  if (command.length > MOST_CHARACTERS)
    throw new Void(`It is over the limit of ${MOST_CHARACTERS} characters. Split it.`);
  const stages = splitCommand(command);
  const read = (deep: boolean): Search => {
    const expand = (): string[][] =>
      stages.map((words) => words.flatMap((word) => expandWord(setting.roots, word, deep)));
    return parseSearch(stages.flat().some(({ glob }) => glob) ? runWithTimeLimit(STEP_LIMIT, expand) : expand());
  };
  /** Another reading that is itself broken shows nothing. */
  const attempt = async (other: () => Search): Promise<Result | undefined> => {
    try {
      return await runSearch(other(), setting);
    } catch (error) {
      if (error instanceof Void) return undefined;
      throw error;
    }
  };

  const deep = stages.flat().some(({ glob }) => glob?.includes('**/')) ? await attempt(() => read(true)) : undefined;
  let search: Search;
  let result: Result;
  try {
    result = await runSearch((search = read(false)), setting);
  } catch (error) {
    // Where `**` finds its files only at any depth, the author's shell read it so.
    if (!(error instanceof Void) || !deep) throw error;
    [search, result] = [read(true), deep];
  }
  const { count, lines, withheld } = result;
  const asBinary = (binary: 'text' | 'notice'): Search =>
    withGreps(search, (grep) => (grep.tool === 'grep' && !grep.binary ? { binary } : undefined));
  const shown = withheld ? await attempt(() => asBinary('notice')) : undefined;
  const elsewhere = [deep?.count ?? 0, shown?.count ?? 0].filter(Boolean);
  if (count > 0) return { count, lines, elsewhere };

  const zero = { count, lines, elsewhere };
  const doubt = result.doubt ?? impossibleBranch(search);
  if (doubt) return { ...zero, doubt };
  if (deep?.count)
    return {
      ...zero,
      doubt: `To bash, ** is one folder deep; at any depth there ${deep.count === 1 ? 'is' : 'are'} ${hits(deep.count)}. Use -r with --include.`,
    };
  const rereadings = rereadingsOf(search, result.marked);
  if (withheld)
    rereadings.push({
      search: withGreps(search, () => ({ binary: 'text' })),
      advice: `grep hides a match in ${withheld}, which is binary or not UTF-8. Add -a to see it, or --exclude that file.`,
    });
  const relaxed = inAnyCase(search);
  const [anyCase, ...others] = await Promise.all([
    JSON.stringify(relaxed) === JSON.stringify(search) ? undefined : attempt(() => relaxed),
    ...rereadings.map((rereading) => attempt(() => rereading.search)),
  ]);
  const slip = others.findIndex((other) => other?.count);
  if (slip >= 0)
    return { ...zero, doubt: `Its zero hides ${hits(others[slip]?.count ?? 0)}. ${rereadings[slip]?.advice}` };
  return anyCase?.count ? { ...zero, inAnyCase: anyCase } : zero;
}

/** Repeats a search, and checks whether zero hits came from a faulty search. */
export async function outcomeOf(command: string, setting: Setting): Promise<Outcome> {
  try {
    return await countHits(command, setting);
  } catch (error) {
    if (error instanceof Void) return { void: error.message };
    if (!(error instanceof OutOfTime)) throw error;
    if (error.slowness > 2 && !setting.patience)
      return outcomeOf(command, { ...setting, patience: Math.min(error.slowness, MOST_PATIENCE) });
    return {
      void: `It ran past the time limit (${BATCH_SECONDS} s for a batch of files, ${PASS_SECONDS} s in all). Simplify the pattern, or name a smaller folder.`,
      outOfTime: true,
    };
  }
}
