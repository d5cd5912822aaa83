import type { Reach } from '../reach/reach';
import type { Mutant } from './mutant';
import type { Trial } from './trial';
import type { Scope } from './trust';
import type { Way } from './way';

/** How one witness is asked about one fault. */
export interface Plan {
  trial: Trial;
  /** Tests that need no build, the likeliest first. */
  quick: Scope[];
  /** What the real command must pass before the fault is reported. */
  final: Way;
}

/** So many test files take little longer than one. */
const FEW = 6;

function closesWhatItOpens(text: string): boolean {
  let depth = 0;
  for (const [bracket] of text.matchAll(/[()[\]{}]/g))
    if ((depth += '([{'.includes(bracket) ? 1 : -1) < 0) return false;
  return depth === 0;
}

/** The test files that run the fault's code. Undefined where that is not known. */
function reachingFiles(reach: Reach, { code, line, kind, start, end, text }: Mutant): string[] | undefined {
  if (kind !== 'unneeded') return reach.testsOf(code.path, line);
  // A hunk that is undone may bring back code where none of its own runs: in another block, or at another depth.
  const present = code.source.slice(start, end);
  const isAsDeep = text.trim() === '' || text.search(/\S/) === present.search(/\S/);
  if (!isAsDeep || !closesWhatItOpens(text) || !closesWhatItOpens(present)) return undefined;
  const lines = new Set(code.nodes.filter((node) => node.start >= start && node.start < end).map((node) => node.line));
  const run = [...lines].filter((one) => one === line || !['not-run', 'no-code'].includes(reach.of(code.path, one)));
  const files = run.map((one) => reach.testsOf(code.path, one));
  return files.every((some) => some !== undefined) ? [...new Set(files.flat())].sort() : undefined;
}

/** In a monorepo: the likely test files of a file's own package, and then its others where they are few. */
function inOwnPackage({ measure: { witness } }: Trial, path: string, reaching: string[] | undefined): string[][] {
  const { all = [], named = [] } = witness.testsBeside?.(path) ?? {};
  const own = all.filter((file) => reaching?.includes(file) ?? true);
  const likely = own.filter((file) => named.includes(file) || witness.likeliest.includes(file));
  const rest = own.filter((file) => !likely.includes(file));
  return [likely, likely.length === 0 || rest.length <= FEW ? rest : []].filter((files) => witness.takes(files));
}

/** Undefined when the witness runs none of the fault's code. Unless `isDeep`, most tests wait for the final way. */
export function planOf(trial: Trial, mutant: Mutant, isDeep: boolean): Plan | undefined {
  const { witness, reach, files, needsSetup } = trial.measure;
  const { code, line, kind } = mutant;
  // A hunk has more lines than its first, and undoing it may bring back code that does run.
  const lines = kind === 'unneeded' ? code.nodes.map((node) => node.line) : [line];
  if (lines.every((one) => reach.of(code.path, one) === 'not-run')) return undefined;
  const reaching = reachingFiles(reach, mutant);
  if (witness.testsBeside) return { trial, quick: inOwnPackage(trial, code.path, reaching), final: trial.whole };
  if (needsSetup) return { trial, quick: [], final: trial.whole };

  const isApart = witness.isOneCommand && witness.tellsFiles === 'apart' && !trial.hasBuild;
  const isEnough = isApart && reaching && witness.takes(reaching);
  const final = isEnough ? { files: reaching } : trial.whole;
  const likeliest = new Set([...(files ?? witness.likeliest), ...trial.noticers]);
  const likely = [...likeliest].filter((file) => reaching?.includes(file) ?? true);
  const first = likely.length > 0 ? likely : (reaching?.slice(0, FEW) ?? []);
  if (!witness.takes(first)) return { trial, quick: [undefined], final };
  const rest = reaching?.filter((file) => !first.includes(file));
  if (rest?.length === 0 || (!isDeep && (rest?.length ?? Infinity) > FEW)) return { trial, quick: [first], final };
  return { trial, quick: [first, rest && witness.takes(rest) ? rest : undefined], final };
}
