import { nearestName } from './lookalikes';
import { manifestsIn } from './manifests';
import type { Mention } from './mentions';
import { filesNaming } from './occurrences';
import { confirmed, notCheckable, notSo, replaceIn, type CodeContext, type Outcome } from './outcome';
import type { Reading } from './reading';

/** `zod`, `@scope/name` or `vendor/name`, with or without a version. */
const PACKAGE = /^(@?[a-z][\w.-]*(?:\/[a-z][\w.-]*)?)(?:@[\d^~][\w.^~-]*)?$/;
const LIST = '(?:(?:NAME|CODE|PATH)(?:, |,? and ))*';
/** "the project depends on " or "the existing dependency ". */
const SAYS_BEFORE = new RegExp(
  String.raw`\b(?:(?:project|we|app|repo|plugin|package|codebase|PATH)(?: already| currently)? (?:depends?|rel(?:y|ies)) on|(?:uses?|using|with|via|existing|installed) (?:the )?(?:npm |composer )?(?:dependency|package|library)|dependencies include) ${LIST}$`,
);
/** " is already a dependency" or " is installed". */
const SAYS_AFTER =
  /^(?: package| library)?,? (?:which )?(?:is|are) (?:already |currently )?(?:(?:listed as )?an? (?:\w+ )?(?:dev)?dependency|installed|(?:listed |declared )?(?:in|among) (?:the )?(?:project's )?(?:dev)?dependencies)\b/;
/** "The project uses `dayjs` for dates". */
const PROJECT_USES = /\b(?:project|we|app|plugin|codebase)(?: already| currently)? uses? $/;
const KIND_AFTER = /^ (?:npm |composer )?(?:dependency|package|library)\b/;
const USES = /\b(?:uses?|using|used|with|via|by|through|on|existing|installed) (?:the )?$/;
const IN_MANIFEST = /^,? (?:is |are )?(?:already |currently )?(?:listed |declared |pinned )?in PATH/;

/** The package that the sentence says the project has. */
export function dependencyIn({ text, before, after, sentence }: Mention): string | undefined {
  const isInManifest =
    IN_MANIFEST.test(after) && sentence.mentions.some((one) => /(?:package|composer)\.json$/.test(one.text));
  const isUsed = PROJECT_USES.test(before) && /^ (?:for|to) /.test(after) && !/case|_/.test(text);
  const isSaid =
    isInManifest ||
    isUsed ||
    SAYS_AFTER.test(after) ||
    (KIND_AFTER.test(after) && USES.test(before)) ||
    SAYS_BEFORE.test(before);
  return isSaid && !/[A-Z]/.test(text) ? PACKAGE.exec(text)?.[1] : undefined;
}

export async function checkDependency(
  name: string,
  mention: Mention,
  reading: Reading,
  { code }: CodeContext,
): Promise<Outcome | undefined> {
  const manifests = await manifestsIn(code);
  const spelt = new RegExp(String.raw`(?<![\w-])${name.replace(/[._-]/g, '[._-]')}(?![\w-])`, 'i');
  const holder = manifests.find(({ text }) => spelt.test(text));
  if (holder) return confirmed(`${holder.path} lists \`${name}\`.`);
  const severity = reading.severityOf(mention);
  const installs = new RegExp(String.raw`\b(?:install|add|require|get|i) [^\n]{0,100}${spelt.source}|"${name}"\s*:`);
  if (severity !== 'error' || reading.makes(name) || installs.test(reading.page.text)) return undefined;
  const [top] = manifests.filter(({ path }) => !path.endsWith('Makefile'));
  const users = (await filesNaming(code, name)).filter((path) => !/lock/.test(path));
  const isInPaths = (await code.list()).some((path) => path.toLowerCase().includes(name));
  if (!top || users.length > 0 || isInPaths)
    return notCheckable(`No manifest lists \`${name}\`, which may come another way.`);
  const near = nearestName(
    name,
    manifests.flatMap(({ dependencies }) => dependencies),
  );
  const advice = near ? `Did you mean \`${near}\`?` : 'Correct the name, or say that it is to be added.';
  const fixes = near ? [replaceIn(reading.page, mention.span, name, near)] : [];
  return notSo(severity, `\`${name}\` is in neither ${top.path} nor any other manifest. ${advice}`, fixes);
}
