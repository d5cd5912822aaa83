import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Check, Suite } from '../../engine/check-suite';
import type { Subject } from '../../engine/gate';
import type { Checkout } from '../../engine/ports';
import { languageOf } from '../../languages';
import { nodesIn } from '../../languages/syntax';
import type { Finding } from '../../record/verdict';
import { isProductFile, type Lines } from '../reach/changed-lines';
import { linesOf } from './reading';
import { findingOn, type Runner } from './runner';
import { PROSE } from './variants';

/** With more source files than this, those that a check names are probed first. */
const FEW_FILES = 30;
const MOST_FILES = 1500;

const RUNS_NOTHING =
  'runs none of the product, so it would pass whatever the change broke. Run the product as a user does, and assert on what it gives.';

/** A finding for each check of an `(unchanged)` item that runs none of the product. */
export async function judgeUnchanged(
  subject: Subject,
  suite: Suite,
  runner: Runner,
  checkout: Checkout,
): Promise<{ findings: Finding[]; disclosures: string[] }> {
  const findings: Finding[] = [];
  const disclosures: string[] = [];
  const tracked = await subject.head.list();
  const product = tracked.filter((path) => isProductFile(subject, path, ''));
  const source = product.filter((path) => languageOf(path).probing);
  const all = forLoading(source);

  for (const check of suite.checks.filter(({ item }) => item.kind === 'unchanged')) {
    const say = (why: string): void =>
      void disclosures.push(
        `Whether the check of item ${check.item.number} runs the product could not be measured: ${why}.`,
      );
    if (await onlyPrints(check)) {
      findings.push({ file: check.path, message: `The check of item ${check.item.number} ${RUNS_NOTHING}` });
      continue;
    }
    const words = new Set(linesOf(check, suite).flatMap((line) => line.match(/[\w./@-]+/g) ?? []));
    const loadsOneOf = async (files: string[]): Promise<boolean> =>
      files.length > 0 && (await runner.probe(check, checkout, forLoading(files), () => true)).reach.didLoad;
    const likely = source.length > FEW_FILES ? likelyLoaded(source, words) : [];
    // A file takes a parse to probe, and a check mostly starts the product in its own language.
    const ofItsLanguage = likely.filter((path) => languageOf(path) === languageOf(check.path));
    if (await loadsOneOf(ofItsLanguage)) continue;
    if (await loadsOneOf(likely.filter((path) => !ofItsLanguage.includes(path)))) continue;
    if (source.length > MOST_FILES) {
      say('the product has too many files');
      continue;
    }
    const { reach } = await runner.probe(check, checkout, all, ({ didLoad }) => didLoad);
    if (reach.didLoad) continue;
    if (reach.doubt !== undefined) say(reach.doubt);
    else if (namesWhatSetupMade(subject, words, checkout, tracked)) say('it uses what `setup` made');
    else {
      const rest = product.filter((path) => !reach.measures(path) && !PROSE.test(path));
      const result = await runner.repeat(check, checkout, new Map(rest.map((path) => [path, undefined])));
      if (result.saidOk && !check.item.text.split(/[\s`]+/).some((word) => PROSE.test(word)))
        findings.push(findingOn(check, result, RUNS_NOTHING));
      else say('it rests on data, or on code whose lines cannot be measured');
    }
  }
  return { findings, disclosures };
}

/** Probes would not show it on a site, which loads the product for every check. */
async function onlyPrints({ path, text }: Check): Promise<boolean> {
  const { read, probing } = languageOf(path);
  const prints = probing?.prints;
  if (!prints) return false;
  const { root } = await read(text);
  const steps = nodesIn(root).filter(({ parent, role }) => parent === root || role === 'call' || role === 'import');
  return steps.every((step) => prints.test(step.text) && !step.text.includes('`'));
}

const forLoading = (paths: string[]): Lines => new Map(paths.map((path) => [path, []]));

/** The files that a check names, and those that a package or a plugin starts from. */
function likelyLoaded(source: string[], words: ReadonlySet<string>): string[] {
  const parts = new Set([...words].flatMap((word) => word.split(/[./]/)));
  const rank = (path: string): number => path.split('/').length - (parts.has(posix.parse(path).name) ? 9 : 0);
  return source.toSorted((a, b) => rank(a) - rank(b)).slice(0, FEW_FILES);
}

/** Such as a compiled program, which stays when its source is taken away. */
function namesWhatSetupMade(
  { config }: Subject,
  words: ReadonlySet<string>,
  { folder }: Checkout,
  tracked: readonly string[],
): boolean {
  if (config.setup === undefined) return false;
  return [...words]
    .map((word) => word.replace(/^[./]*\/|\/$/g, ''))
    .filter((path) => /^\w/.test(path) && existsSync(join(folder, path)))
    .some((path) => !tracked.some((file) => file === path || file.startsWith(`${path}/`)));
}
