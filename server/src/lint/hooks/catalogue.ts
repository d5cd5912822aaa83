import { isTest } from '../../languages';
import { lineIndex } from '../../model/position';
import { readText, type Tree } from '../../repo/tree';
import { ANY, JS_FIRING, PHP_FIRING, type HookKind } from './call';
import { hookCallsIn } from './in-source';

export interface HookFiring {
  kind: HookKind;
  /** With `*` for the parts that come from variables. */
  name: string;
  path: string;
  line: number;
}

/** A file that may fire hooks. It is parsed when a page first names a hook that it could hold. */
interface Source {
  path: string;
  /** The text that its hooks' names are made from. */
  digest: string;
  sites?: Promise<HookFiring[]>;
}

const PHP = /\.(?:php|phtml|inc)$/i;
const JS = /(?<!\.min)\.[cm]?[jt]sx?$/i;
const NOT_THE_PRODUCT = /(?:^|\/)(?:\.lineclear|node_modules)\//i;
const LARGEST_FILE = 2 ** 20;
const FILES_AT_ONCE = 500;
const MOST_NAMES = 500;
/** With less than this to go on, a name built from variables could be any hook. */
const SHORTEST_STEM = 5;

/** The first argument of each call that may fire a hook, and what is assigned to the names that those start with. */
function digestOf(text: string, firing: RegExp): string {
  const calls = text.matchAll(new RegExp(String.raw`${firing.source}['"]?\s{0,9}\)?\s{0,9}[(,]([^,;]{1,400})`, 'g'));
  const firsts = [...calls].map(([, first = '']) => first.trim());
  const names = new Set(firsts.flatMap((first) => /^(?:\$|\w+::|"\{?\$)?(\w+)/.exec(first)?.[1] ?? []));
  const assignments = names.size > 0 ? [...text.matchAll(/\b(\w+)[ \t]{0,40}\.?=(?=([^;]{1,300}))/g)] : [];
  const values = assignments.flatMap(([, name = '', value]) => (names.has(name) ? `${value};` : []));
  return [...firsts, ...values].join('\n');
}

async function findSources(tree: Tree): Promise<Source[]> {
  const paths = (await tree.list()).filter(
    (path) => (PHP.test(path) || JS.test(path)) && !NOT_THE_PRODUCT.test(path) && !isTest(path, ''),
  );
  const sources: Source[] = [];
  for (let from = 0; from < paths.length; from += FILES_AT_ONCE) {
    const batch = paths.slice(from, from + FILES_AT_ONCE).map(async (path) => {
      const bytes = await tree.read(path);
      if (!bytes || bytes.length > LARGEST_FILE) return [];
      const text = bytes.toString('latin1');
      const digest = digestOf(text, PHP.test(path) ? PHP_FIRING : JS_FIRING);
      // Tests fire hooks by hand, of either kind, and so say nothing about them.
      return digest && !isTest(path, text) ? [{ path, digest }] : [];
    });
    sources.push(...(await Promise.all(batch)).flat());
  }
  return sources;
}

async function parse(path: string, tree: Tree): Promise<HookFiring[]> {
  const text = (await readText(tree, path)) ?? '';
  const positionAt = lineIndex(text);
  // One file that the parser gives up on must not fail every page that names a hook.
  const calls = await hookCallsIn(path, text).catch(() => []);
  return calls.map(({ kind, name, span }) => ({ kind, name, path, line: positionAt(span.start).line }));
}

/** Finds the name, or a start or an end of it that meets a variable. */
function traceOf(name: string): RegExp {
  const escape = (text: string): string => text.replace(/[^\w]/g, '\\$&');
  const cuts = [...name.matchAll(/[_/.-]/g)].map(({ index }) => index);
  const starts = cuts.map((cut) => `['"\`]${escape(name.slice(0, cut + 1))}(?:[{$%]|['"]\\s*[.+;])`);
  const ends = cuts.map((cut) => `[}'"]${escape(name.slice(cut))}['"\`]`);
  return new RegExp([`['"\`]${escape(name)}['"\`]`, ...starts, ...ends].join('|'));
}

function fits(pattern: string, name: string): boolean {
  const [first = '', ...rest] = pattern.split(ANY);
  if (rest.length === 0 || [first, ...rest].join('').length < SHORTEST_STEM || !name.startsWith(first)) return false;
  let at = first.length;
  const last = rest.pop() ?? '';
  for (const piece of rest) {
    at = name.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return name.slice(at + 1).endsWith(last) && name.length > at;
}

async function search(sources: Source[], name: string, tree: Tree): Promise<HookFiring[]> {
  const trace = traceOf(name);
  const likely = sources.filter(({ digest }) => trace.test(digest));
  const sites = (await Promise.all(likely.map((source) => (source.sites ??= parse(source.path, tree))))).flat();
  return sites.filter((site) => site.name === name || fits(site.name, name));
}

const catalogues = new WeakMap<Tree, { sources: Promise<Source[]>; answers: Map<string, Promise<HookFiring[]>> }>();

/** Every place in the tree that fires the hook, by that very name or by one built from variables. */
export function firingsOf(name: string, tree: Tree): Promise<HookFiring[]> {
  const catalogue = catalogues.get(tree) ?? {
    sources: findSources(tree),
    answers: new Map<string, Promise<HookFiring[]>>(),
  };
  catalogues.set(tree, catalogue);
  // Typing a name asks for each of its prefixes.
  if (catalogue.answers.size > MOST_NAMES) catalogue.answers.clear();
  const answer = catalogue.answers.get(name) ?? catalogue.sources.then((sources) => search(sources, name, tree));
  catalogue.answers.set(name, answer);
  return answer;
}
