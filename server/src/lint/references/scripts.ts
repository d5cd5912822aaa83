import { posix } from 'node:path';
import type { Block } from '../../model/markdown';
import type { Span } from '../../model/span';
import { nearestName } from './lookalikes';
import { manifestsIn } from './manifests';
import type { Mention } from './mentions';
import { confirmed, notCheckable, notSo, replaceIn, type CodeContext, type Lookup, type Outcome } from './outcome';
import type { Reading } from './reading';

/** `npm run lint`, `npm test`, `pnpm test:unit`, `composer run-script lint` or `make lint`. Yarn and Bun also run programs. */
const RUNS_SCRIPT =
  /(?<=^|[;&|] |\$ )(?:(?<tool>npm|pnpm|composer)(?: -s| --silent)? run(?:-script)?(?: -s| --silent)?|(?<short>npm(?= test\b)|make|(?:yarn|bun)(?: run)?(?= [\w-]+:)|pnpm(?= [\w-]+:)|composer)) (?<name>[a-z][\w:-]*\w)(?![\w:./*<{=-])(?<rest>.{0,200})/dgm;
/** Composer's own commands, and those of its best known plugins. It also takes the start of one, such as `dump`. */
const COMPOSER_COMMANDS =
  `about archive audit bin browse bump cc check-platform-reqs clear-cache clearcache completion config
  create-project depends diagnose dump-autoload dump-env dumpautoload exec fund global help home info init install licenses
  list normalize outdated prohibits recipes reinstall remove repository require rm run-script search self-update selfupdate
  show status suggests uninstall update upgrade validate why-not`.split(/\s+/);
const SHELL_FENCE = /^[`~]+\s*(?:(?:ba|z)?sh|shell|console)?\s*\n/;

interface Use {
  name: string;
  manifest: string;
  /** Absent in a code block. */
  mention?: Mention;
  block: Block;
  span: Span;
}

function usesIn(text: string, start: number, block: Block, mention?: Mention): Use[] {
  return [...text.matchAll(RUNS_SCRIPT)].flatMap(({ groups = {}, indices }) => {
    const { tool, short, name = '', rest = '' } = groups;
    const [from = 0, to = 0] = indices?.groups?.name ?? [];
    const program = tool ?? short;
    const manifest = program === 'make' ? 'Makefile' : program === 'composer' ? 'composer.json' : 'package.json';
    const isOptional =
      /--if-present|\|\||-[Cf] /.test(rest) || (/^(?:make|composer)$/.test(short ?? '') && /^ [a-z]+ [a-z]/.test(rest));
    const isCommand = short === 'composer' && COMPOSER_COMMANDS.some((command) => command.startsWith(name));
    return isOptional || isCommand
      ? []
      : [{ name, manifest, mention, block, span: { start: start + from, end: start + to } }];
  });
}

/** "the `lint` script in `package.json`" or "the npm script `lint`". */
function namedScript(mention: Mention): Use[] {
  const { text, before, after, span, sentence } = mention;
  const isScript = /^ (?:npm |package )?script\b/.test(after) || /\bscript $/.test(before);
  const isOfPackage = /\bnpm\b/.test(sentence.words) || sentence.mentions.some((one) => one.text === 'package.json');
  if (!isScript || !isOfPackage || !/^[a-z][\w:-]+$/.test(text)) return [];
  return [{ name: text, manifest: 'package.json', mention, block: sentence.block, span }];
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

/** `include common.mk`, `%:` or `$(TOOLS):`. */
const HAS_UNLISTED_TARGETS = /^-?include |^%:|^\$\(.*:/m;

async function checkScript(
  use: Use,
  reading: Reading,
  added: () => Set<string>,
  { code }: CodeContext,
): Promise<Outcome | undefined> {
  const { name, manifest, mention, block, span } = use;
  const manifests = (await manifestsIn(code)).filter(({ path }) => posix.basename(path) === manifest);
  const holder = manifests.find(({ scripts }) => scripts.includes(name));
  if (holder) return confirmed(`${holder.path} has the script \`${name}\`.`);
  const isAside = mention ? reading.stanceOf(mention) === 'aside' : reading.zoneOf(block) === 'elsewhere';
  if (isAside || added().has(name) || reading.makes(name)) return undefined;
  const [top] = manifests;
  // Sphinx's Makefile takes any target, but only builders, such as `html`, work.
  const mayHaveIt = (text: string): boolean =>
    HAS_UNLISTED_TARGETS.test(text) && (!text.includes('SPHINXBUILD') || /^[a-z]+$/.test(name));
  if (!top || manifests.some(({ text }) => mayHaveIt(text)))
    return notCheckable(`The project has no ${manifest} that lists all of its scripts.`);
  const near = nearestName(name, top.scripts);
  const advice = near ? `Did you mean \`${near}\`?` : `It has: ${top.scripts.slice(0, 12).join(', ') || 'none'}.`;
  const fixes = near ? [replaceIn(reading.page, span, name, near)] : [];
  return notSo(added().has(manifest) ? 'warning' : 'error', `${top.path} has no script \`${name}\`. ${advice}`, fixes);
}

/** Each script that the page runs or names, in its sentences and its shell blocks. */
export function scriptsIn(reading: Reading): Lookup[] {
  const { page, mentions } = reading;
  const inProse = mentions.flatMap((mention) => {
    const { kind, text, span, sentence } = mention;
    if (kind !== 'code' && kind !== 'name') return [];
    return [...usesIn(text, page.text.indexOf(text, span.start), sentence.block, mention), ...namedScript(mention)];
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
