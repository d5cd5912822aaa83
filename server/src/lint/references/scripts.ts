import { posix } from 'node:path';
import type { Block } from '../../model/markdown';
import type { Span } from '../../model/span';
import { nearestName } from './lookalikes';
import { mayHaveTarget } from './make';
import { MAKEFILE, manifestsIn } from './manifests';
import type { Mention } from './mentions';
import { mayRunElsewhere } from './other-code';
import { confirmed, notCheckable, notSo, replaceIn, type CodeContext, type Lookup, type Outcome } from './outcome';
import type { Reading } from './reading';

/** What projects name their scripts after. Yarn, pnpm and Bun also run programs, but none has such a name. */
const TASK = String.raw`(?:type-?check|check-types|lint|format|fmt|build|test|e2e|coverage|dev|start|verify|validate|clean|watch|seed|bench|docs)(?![\w-])`;
/** An option that picks one package of a workspace, by its name or its folder. */
const PICKS = String.raw`(?:--filter|-F|-C|--dir|--cwd|--prefix|--workspace|workspace)[ =]`;
const OPTIONS = String.raw`(?: -[sr]| --silent| --recursive| ${PICKS}\S{1,80}){0,3}`;
const PICKED = new RegExp(String.raw` (?:${PICKS}|-w )["']?(?:\./)?([^\s"']+?)/?["']?(?!\S)`);
/** `npm run lint`, `npm test`, `pnpm test:unit`, `composer run-script lint` or `make lint`. */
const RUNS_SCRIPT = new RegExp(
  String.raw`(?<=(?:^[ \t]{0,12}|[;&|] |\$ )(?:[A-Z_]{1,30}=\S{0,60} ){0,3})(?:(?<tool>npm|pnpm|composer)${OPTIONS} run(?:-script)?(?: -s| --silent)?|(?<short>npm${OPTIONS}(?= test\b)|make(?: -[sBk]| -j ?\d*| -C \S+| [A-Z_]+=\S*)*|(?:yarn|bun|pnpm)${OPTIONS}(?: run)?(?= [\w-]+:)|(?:yarn${OPTIONS}(?: run)?|bun${OPTIONS} run|pnpm${OPTIONS})(?= ${TASK})|composer)) (?<name>[a-z][\w:-]*\w)(?![\w:./*<{=-])(?<rest>.{0,200})`,
  'dgm',
);
/** Composer's own commands, and those of its best known plugins. It also takes the start of one, such as `dump`. */
const COMPOSER_COMMANDS =
  `about archive audit bin browse bump cc check-platform-reqs clear-cache clearcache completion config
  create-project depends diagnose dump-autoload dump-env dumpautoload exec fund global help home info init install licenses
  list normalize outdated prohibits recipes reinstall remove repository require rm run-script search self-update selfupdate
  show status suggests uninstall update upgrade validate why-not`.split(/\s+/);
const LOOKS_LIKE_SCRIPT = new RegExp(String.raw`^${TASK}|^[\w-]+:\w`);
const PACKAGE_NAME = /"name"\s*:\s*"([^"]+)"/;
const SHELL_FENCE = /^[`~]+\s*(?:(?:ba|z)?sh|shell|console)?\s*\n/;

interface Use {
  name: string;
  manifest: string;
  /** The page says only "script", which may also be another manifest's, or a file. */
  mayBeOfAnyKind?: boolean;
  /** The package of a workspace that it is run in. */
  picked?: string;
  /** Absent in a code block. */
  mention?: Mention;
  block: Block;
  span: Span;
}

function usesIn(text: string, start: number, block: Block, mention?: Mention): Use[] {
  return [...text.matchAll(RUNS_SCRIPT)].flatMap(({ 0: command, groups = {}, indices }) => {
    const { tool, short, name = '', rest = '' } = groups;
    const [from = 0, to = 0] = indices?.groups?.name ?? [];
    const program = (tool ?? short)?.replace(/ .*/, '');
    const manifest = program === 'make' ? 'Makefile' : program === 'composer' ? 'composer.json' : 'package.json';
    const isProse = /^(?:make|composer)$/.test(short ?? '') && /^ [a-z]+ [a-z]/.test(rest);
    const isCommand = short === 'composer' && COMPOSER_COMMANDS.some((command) => command.startsWith(name));
    if (/--if-present|\|\||-[Cf] /.test(rest) || isProse || isCommand) return [];
    const picked = manifest === 'package.json' ? PICKED.exec(command.replace(/[;&|].*| -- .*/, ''))?.[1] : undefined;
    // `make lint test` runs both.
    const more = program === 'make' && mention ? (/^(?: [a-z][\w-]*\w)+$/.exec(rest)?.[0] ?? '') : '';
    return [...text.slice(from, to + more.length).matchAll(/\S+/g)].map(({ 0: one, index }) => {
      const at = start + from + index;
      return { name: one, manifest, picked, mention, block, span: { start: at, end: at + one.length } };
    });
  });
}

/** "the `lint` script in `package.json`", "the npm script `lint`" or "the Makefile's `lint` target". */
function namedScript(mention: Mention, reading: Reading): Use[] {
  const { text, before, after, span, sentence } = mention;
  const { block, words, mentions } = sentence;
  const isCalled = (noun: string): boolean =>
    new RegExp(`^(?:,? (?:and )?NAME|,? (?:and )?CODE)* (?:npm |package |make |makefile )?${noun}s?\\b`).test(after) ||
    new RegExp(`\\b${noun}s?:? (?:(?:NAME|CODE),? (?:and )?)*$`).test(before);
  const names = (file: string): boolean => mentions.some((one) => posix.basename(one.text) === file);
  const isDefined =
    /\b(?:makefile|NAME) (?:already )?(?:defines|has|provides) $/.test(before) && /^(?:\.|$)/.test(after);
  const isTarget = (isCalled('target') || isDefined) && (/\bmakefile|\bmake target/.test(words) || names('Makefile'));
  const stance = reading.stanceOf(mention);
  const isOfToday = stance === 'insisted' || (stance === 'stated' && reading.isOfToday(mention));
  const isOfPackage = /\b(?:npm|pnpm|yarn)\b/.test(words) || names('package.json');
  const isNamedLikeOne = isOfToday && LOOKS_LIKE_SCRIPT.test(text);
  const isScript = isCalled('script')
    ? isOfPackage || isNamedLikeOne
    : isNamedLikeOne && names('package.json') && /^PATH (?:already )?(?:defines|has) $/.test(before);
  const isPlanned = stance === 'planned' || reading.zoneOf(block) === 'outcome';
  if (!(isScript || (isTarget && (!isPlanned || /^(?:use|run) the $/.test(before)))) || !/^[a-z][\w:-]+$/.test(text))
    return [];
  return [
    {
      name: text,
      manifest: isScript ? 'package.json' : 'Makefile',
      mayBeOfAnyKind: isScript && !isOfPackage,
      mention,
      block,
      span,
    },
  ];
}

/** `"lint":` in a manifest, `lint:` at the start of a Makefile's line, or `scripts.lint`. */
const DEFINES_SCRIPT = /"([\w:-]{1,60})"\s*:|^\+?([\w-]{1,60}):|scripts\.([\w:-]{1,60})/gm;

/** The scripts that the page adds, and the manifests to which it may add some. */
function additionsIn(reading: Reading): Set<string> {
  const { page, mentions } = reading;
  const shown = [...page.text.matchAll(DEFINES_SCRIPT)].map(([, json, make, key]) => json ?? make ?? key ?? '');
  const told = mentions
    .filter(
      (one) => /\b(?:script|target|command|task)s?\b/.test(one.before + one.after) && reading.stanceOf(one) === 'made',
    )
    .flatMap(({ text }) => text.split(/[\s/"]+/));
  const listed = Object.values<string[]>(page.spec?.files ?? {}).flat();
  return new Set([...shown, ...told, ...listed.map((path) => posix.basename(path))]);
}

async function checkScript(
  use: Use,
  reading: Reading,
  added: () => Set<string>,
  { code }: CodeContext,
): Promise<Outcome | undefined> {
  const { name, manifest, picked, mention, block, span } = use;
  const all = (await manifestsIn(code)).filter(({ path }) =>
    manifest === 'Makefile' ? MAKEFILE.test(path) : posix.basename(path) === manifest,
  );
  const own = all.filter(({ path, text }) =>
    [posix.dirname(path), PACKAGE_NAME.exec(text)?.[1]].includes(picked ?? ''),
  );
  const manifests = own.length > 0 ? own : all;
  const noun = manifest === 'Makefile' ? 'target' : 'script';
  const holder = manifests.find(({ scripts }) => scripts.includes(name));
  if (holder) return confirmed(`${holder.path} has the ${noun} \`${name}\`.`);
  const isAside = mention ? reading.stanceOf(mention) === 'aside' : reading.zoneOf(block) === 'elsewhere';
  if (isAside || added().has(name) || reading.makes(name)) return undefined;
  if (use.mayBeOfAnyKind) {
    const isListed = (await manifestsIn(code)).some(({ scripts }) => scripts.includes(name));
    if (isListed || (await code.list()).some((path) => posix.parse(path).name === name)) return undefined;
  }
  const [top] = manifests;
  if (!top || (manifest === 'Makefile' && manifests.some((one) => mayHaveTarget(one, name, manifests))))
    return notCheckable(`The project has no ${manifest} that lists all of its ${noun}s.`);
  // A package that the project lacks may be one that the page makes.
  const isInUnknownPackage = picked !== undefined && own.length === 0;
  if (isInUnknownPackage || (await mayRunElsewhere(reading.page.text.slice(block.span.start, span.start), block, code)))
    return notCheckable(`The project has no ${noun} \`${name}\`, but it may be meant for another.`);
  const near = nearestName(name, top.scripts);
  const advice = near ? `Did you mean \`${near}\`?` : `It has: ${top.scripts.slice(0, 12).join(', ') || 'none'}.`;
  const fixes = near ? [replaceIn(reading.page, span, name, near)] : [];
  return notSo(added().has(manifest) ? 'warning' : 'error', `${top.path} has no ${noun} \`${name}\`. ${advice}`, fixes);
}

/** Each script that the page runs or names, in its sentences and its shell blocks. */
export function scriptsIn(reading: Reading): Lookup[] {
  const { page, mentions } = reading;
  const inProse = mentions.flatMap((mention) => {
    const { kind, text, span, sentence } = mention;
    if (kind !== 'code' && kind !== 'name') return [];
    return [
      ...usesIn(text, page.text.indexOf(text, span.start), sentence.block, mention),
      ...namedScript(mention, reading),
    ];
  });
  const fenced = page.blocks.flatMap((block) =>
    block.code.flatMap(({ raw, span }) => (SHELL_FENCE.test(raw) ? usesIn(raw, span.start, block) : [])),
  );
  let additions: Set<string> | undefined;
  const added = (): Set<string> => (additions ??= additionsIn(reading));
  return [...inProse, ...fenced].map((use) => ({
    ...use,
    look: (context) => checkScript(use, reading, added, context),
  }));
}
