import { posix } from 'node:path';
import { nearestName } from './lookalikes';
import { MAKEFILE, MANIFEST, manifestsIn, type Manifest } from './manifests';
import type { Mention } from './mentions';
import { filesNaming } from './occurrences';
import { confirmed, notCheckable, notSo, replaceIn, type CodeContext, type Outcome } from './outcome';
import type { Reading } from './reading';

/** `zod`, `@scope/name`, `vendor/name` or `example.org/owner/name`, with or without a version. */
const PACKAGE = /^(@?[a-z][\w.-]*(?:\/\w[\w.-]*){0,4})(?:@[\dv^~][\w.^~-]*)?$/;
const LIST = '(?:(?:NAME|CODE|PATH)(?:, |,? and ))*';
/** "the project depends on " or "the existing dependency ". */
const SAYS_BEFORE = new RegExp(
  String.raw`\b(?:(?:project|we|app|frontend|backend|repo|plugin|package|module|codebase|PATH|CODE)(?: already| currently)? (?:depends?|rel(?:y|ies)) on|(?:uses?|using|with|via|existing|installed) (?:the )?(?:npm |composer )?(?:dependency|package|library)|dependencies include) ${LIST}$`,
);
/** " is already a dependency", " is installed" or ", an existing dependency". */
const SAYS_AFTER =
  /^(?: package| library)?,? (?:which )?(?:is|are) (?:already |currently )?(?:(?:[a-z]+ as )?an? (?:\w+ )?(?:dev)?dependency|installed|(?<=already )required|(?:listed |declared )?(?:in|among|one of) (?:the (?:[a-z]+'s )?|our |project's )?(?:dev ?)?dependencies)\b|^(?:,| \() ?(?:already )?an? (?!new |optional |peer )(?:\w+ ){0,2}(?:dev)?dependency\b(?! of [A-Z])/;
/** "The project uses `dayjs` for dates". */
const PROJECT_USES = /\b(?:project|we|app|frontend|backend|plugin|codebase)(?: already| currently)? uses? $/;
const KIND_AFTER = /^ (?:npm |composer )?(?:dependency|package|library)\b/;
const USES = /\b(?:uses?|using|used|with|via|by|through|on|from|existing|installed) (?:the )?$/;
/** ", which is already in PATH" or ", which PATH requires". `go.mod` is read as a NAME. */
const MANIFEST_AFTER =
  /^(?: package| library| module| dependency)?,? \(?(?:which )?(?:(?:is |are )?(?:already |currently )?(?:(?:listed|declared|pinned|required) )?(?:in|by) (?:the root )?(?:PATH|NAME)|(?:PATH|NAME) (?:already )?(?:requires|lists|declares|pins))/;
/** "PATH already requires ". */
const MANIFEST_BEFORE = new RegExp(
  String.raw`(?:PATH|NAME) (?:already |currently |also )?(?:requires|lists|declares|pins|depends on) ${LIST}$`,
);

function isSaidToBeInManifest(mention: Mention): boolean {
  const { before, after, sentence } = mention;
  const at = sentence.mentions.indexOf(mention);
  const isManifest = (one?: Mention): boolean => MANIFEST.test(one?.text ?? '') && !one?.text.endsWith('Makefile');
  return (
    (MANIFEST_AFTER.test(after) && isManifest(sentence.mentions[at + 1])) ||
    (MANIFEST_BEFORE.test(before) && sentence.mentions.slice(Math.max(0, at - 10), at).some(isManifest))
  );
}

const OF_DEPENDENCIES =
  /\b(?:dev|peer)?dependenc(?:y|ies)\b(?! (?:array|injection|graph))|\bwe (?:[a-z]+ )?depend on\b|'s requirements\b/;
/** Without one of these, a sentence may be about a package that the project could take. */
const AS_OURS =
  /\b(?:already|existing|currently|our|(?:project|app|repo|package|module|frontend|backend|today)'s|we (?:use|depend|have)|dependency of the|installed (?:via|with|through))\b/;
/** A dependency that no manifest would list. */
const OF_ANOTHER_SORT =
  /\b(?:system|binary|cli|global(?:ly)?|machine|host|branch|plan|phase|task|ticket|transitive(?:ly)?)\b/;

/** A statement of today that calls it a package or speaks of dependencies as the project's, or that names a manifest. */
function isAmongDependencies(mention: Mention, reading: Reading): boolean {
  const { text, before, after, sentence } = mention;
  const { words, mentions } = sentence;
  const stance = reading.stanceOf(mention);
  const isFact = stance === 'insisted' || (/stated|listed/.test(stance) && reading.isOfToday(mention));
  if (!isFact || text.includes('_') || OF_ANOTHER_SORT.test(words)) return false;
  if (mentions.some((one) => MANIFEST.test(one.text) && !MAKEFILE.test(one.text)))
    return (
      USES.test(before) ||
      KIND_AFTER.test(after) ||
      /^ v?\d/.test(after) ||
      (AS_OURS.test(words) && !/script/.test(words))
    );
  const isInstalled = /^,? \(?(?:(?:already )?installed|already in the project)\b/.test(after);
  const looksLikePackage =
    (/^@|[a-z][/-](?!case)[a-z]/.test(text) &&
      (PROJECT_USES.test(before) || /\b(?:depends|built) on $/.test(before))) ||
    (stance !== 'listed' && /^(?:@[\w-]+|[a-z]+\.(?:com|org|in|io))\//.test(text) && USES.test(before));
  // Whatever "prompts use `questionary`" names, the code would have that word.
  const isUsed =
    /^[a-z ]+ uses? $/.test(before) &&
    /^[a-z]{5,}$/.test(text) &&
    /^(?:\.$| for )/.test(after) &&
    !/case/.test(text) &&
    reading.leadsTo(sentence.block).some((lead) => /\b(?:current|existing|today)\b/i.test(lead));
  return (
    isUsed ||
    looksLikePackage ||
    (AS_OURS.test(words) && (isInstalled || KIND_AFTER.test(after) || OF_DEPENDENCIES.test(words)))
  );
}

/** The package that the sentence says the project has. */
export function dependencyIn(mention: Mention, reading: Reading): string | undefined {
  const { kind, text, before, after } = mention;
  // `chart.js` looks like a file, and is a package only where it is the one thing that the sentence names.
  const isAlone = mention.sentence.mentions.every((one) => one === mention || MANIFEST.test(one.text));
  if (kind === 'path' && !(isAlone && /^[a-z\d-]+\.js$/.test(text))) return undefined;
  if (MANIFEST.test(text)) return undefined;
  const isUsed = PROJECT_USES.test(before) && /^ (?:for|to) /.test(after) && !/case|_/.test(text);
  const isSaid =
    isSaidToBeInManifest(mention) ||
    isUsed ||
    (/\b(?:have|has) $/.test(before) && /^ as an? (?:dev ?)?dependency\b/.test(after)) ||
    (SAYS_AFTER.test(after) && !OF_ANOTHER_SORT.test(after)) ||
    (KIND_AFTER.test(after) && USES.test(before)) ||
    SAYS_BEFORE.test(before) ||
    isAmongDependencies(mention, reading);
  // Only a Go module, such as `example.org/Owner/name`, has capitals.
  return isSaid && !/^[^/]*[A-Z]/.test(text) ? PACKAGE.exec(text)?.[1] : undefined;
}

/** The manifest of the one workspace package that the sentence says has the dependency. */
function ownerOf(mention: Mention, manifests: readonly Manifest[]): Manifest | undefined {
  const { mentions } = mention.sentence;
  const isSubject = /^(?:PATH|CODE) (?:already |currently )?(?:depends on|lists|declares|requires) $/.test(
    mention.before,
  );
  const named = isSubject ? mentions.slice(0, 1) : mentions.filter(({ text }) => MANIFEST.test(text));
  const [owner, other] = manifests.filter(
    ({ path }) =>
      path.includes('/') &&
      !MAKEFILE.test(path) &&
      named.some(({ text }) => [path, posix.dirname(path)].includes(text.replace(/\/$/, ''))),
  );
  return other || named.length > 1 ? undefined : owner;
}

export async function checkDependency(
  name: string,
  mention: Mention,
  reading: Reading,
  { code }: CodeContext,
): Promise<Outcome | undefined> {
  const manifests = await manifestsIn(code);
  const spelt = new RegExp(String.raw`(?<![\w-])${name.replace(/[._-]/g, '[._-]')}(?![\w-])`, 'i');
  const owner = ownerOf(mention, manifests);
  // A workspace package also has what the manifests above it list.
  const applies = ({ path }: Manifest): boolean => !owner || owner.path.startsWith(path.replace(/[^/]+$/, ''));
  const holders = manifests.filter(({ text }) => spelt.test(text));
  const holder = holders.find(applies);
  if (holder) return confirmed(`${holder.path} lists \`${name}\`.`);
  const severity = reading.severityOf(mention);
  const installs = new RegExp(String.raw`\b(?:install|add|require|get|i) [^\n]{0,100}${spelt.source}|"${name}"\s*:`);
  if (severity !== 'error' || reading.makes(name) || installs.test(reading.page.text)) return undefined;
  const sibling = holders.find(({ dependencies }) => dependencies.includes(name));
  if (owner && sibling) return notSo(severity, `\`${name}\` is in ${sibling.path}, not in ${owner.path}.`);
  const [top] = manifests.filter(({ path }) => !MAKEFILE.test(path));
  const users = (await filesNaming(code, name)).filter((path) => !/lock/.test(path));
  const isInPaths = (await code.list()).some((path) => spelt.test(path.replace(/[_-]/g, '.')));
  // Code may import a package that no manifest lists, or import `yaml` where the manifest lists `pyyaml`.
  const isPartOfEntry = manifests.some(({ text }) => text.toLowerCase().includes(name.split('/', 3).join('/')));
  const mayComeAnotherWay = isSaidToBeInManifest(mention) ? isPartOfEntry : users.length > 0 || isInPaths;
  if (!top || mayComeAnotherWay) return notCheckable(`No manifest lists \`${name}\`, which may come another way.`);
  const near = nearestName(
    name,
    manifests.flatMap(({ dependencies }) => dependencies),
  );
  const advice = near ? `Did you mean \`${near}\`?` : 'Correct the name, or say that it is to be added.';
  const fixes = near ? [replaceIn(reading.page, mention.span, name, near)] : [];
  return notSo(severity, `\`${name}\` is in neither ${top.path} nor any other manifest. ${advice}`, fixes);
}
