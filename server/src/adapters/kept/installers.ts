import * as z from 'zod';

/** The text of each file of the repository whose path matches. */
export type ReadFiles = (paths: RegExp) => Promise<Map<string, string>>;

interface Installer {
  /** One whole step of `setup`. */
  step: RegExp;
  /** The files that it reads. Undefined if it may run or read the project's other code. */
  inputs(step: string, read: ReadFiles): RegExp | undefined | Promise<RegExp | undefined>;
}

const FLAGS = String.raw`(?: +--?[a-zA-Z][\w-]*(?:=[\w.,:/@-]+)?)*`;
const stepLike = (words: string): RegExp => new RegExp(`^(?:${words})${FLAGS}$`);

const fields = z.record(z.string(), z.unknown()).catch({});

/** Undefined if one of them is no JSON. */
async function manifestsOf(read: ReadFiles, paths: RegExp): Promise<Record<string, unknown>[] | undefined> {
  const texts = [...(await read(paths)).values()];
  try {
    return texts.map((text) => fields.parse(JSON.parse(text)));
  } catch {
    return undefined;
  }
}

const NPM_INPUTS =
  /(^|\/)(package(-lock)?\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-[\w.]+\.yaml|bun\.lockb?|bunfig\.toml|\.npmrc|\.yarnrc(\.yml)?|\.pnp\.\w+)$|(^|\/)(\.yarn|node_modules|patches)\/|\.(patch|tgz|prisma)$/;
const NPM_LIFECYCLE = /^((pre|post)?(install|prepare|dependencies)|prepublish|pnpm:devPreinstall)$/;
/** It writes only git's hooks, which no checkout runs. */
const INSTALLS_HOOKS = /^(npx )?(husky( install)?|simple-git-hooks|lefthook install)( \|\| (true|exit 0))?$/;

async function npmInputs(step: string, read: ReadFiles): Promise<RegExp | undefined> {
  const manifests = await manifestsOf(read, /(^|\/)package\.json$/);
  const others = await read(/(^|\/)(binding\.gyp|\.pnpmfile\.[cm]js|package\.(yaml|json5))$/);
  if (!manifests || others.size > 0) return undefined;
  const runsScripts = !/ --ignore-scripts( |$)/.test(step);
  const hasWorkspaces =
    manifests.some(({ workspaces }) => workspaces) || (await read(/(^|\/)pnpm-workspace\.yaml$/)).size > 0;
  const builds = manifests.some(({ scripts, bin, ...rest }) => {
    const hooks = Object.entries(fields.parse(scripts)).filter(([name]) => NPM_LIFECYCLE.test(name));
    // A package from a folder is copied, and a workspace's program is linked only if it is there.
    const readsFolders = /"(file|portal|exec):|"\.\.?\/[^".]*"|"injected"/.test(
      JSON.stringify(Object.entries(rest).filter(([name]) => /dependencies|resolutions|overrides|pnpm/i.test(name))),
    );
    const runsOwnCode = runsScripts && hooks.some(([, script]) => !INSTALLS_HOOKS.test(String(script)));
    return runsOwnCode || readsFolders || (hasWorkspaces && bin !== undefined);
  });
  return builds ? undefined : NPM_INPUTS;
}

const COMPOSER_INPUTS = /(^|\/)(composer\.(json|lock)|auth\.json)$|(^|\/)vendor\/|\.patch$/;
const COMPOSER_EVENT = /^((pre|post)-(install|update|autoload|package|operations|pool|file|command)|init$|command$)/;
/** The plugins that are known to read only other packages. */
const PLAIN_PLUGINS =
  /^(composer\/installers|dealerdirect\/phpcodesniffer-composer-installer|phpstan\/extension-installer|pestphp\/pest-plugin|infection\/extension-installer|ergebnis\/composer-normalize)$/;

async function composerInputs(step: string, read: ReadFiles): Promise<RegExp | undefined> {
  const manifests = await manifestsOf(read, /(^|\/)composer\.json$/);
  if (!manifests || / (-[a-z]*[oa][a-z]*|--optimize-autoloader|--classmap-authoritative)( |$)/.test(step))
    return undefined;
  const builds = manifests.some((manifest) => {
    const config = fields.parse(manifest.config);
    const allowed = config['allow-plugins'];
    const plugins = Object.entries(fields.parse(allowed)).flatMap(([name, isAllowed]) => (isAllowed ? name : []));
    const events = Object.keys(fields.parse(manifest.scripts)).filter((name) => COMPOSER_EVENT.test(name));
    return (
      (events.length > 0 && !step.includes(' --no-scripts')) ||
      ((allowed === true || plugins.some((name) => !PLAIN_PLUGINS.test(name))) && !step.includes(' --no-plugins')) ||
      Boolean(config['optimize-autoloader'] || config['classmap-authoritative']) ||
      /"classmap"|"type":"(path|artifact)"/.test(
        JSON.stringify([manifest.autoload, manifest['autoload-dev'], manifest.repositories]),
      )
    );
  });
  return builds ? undefined : COMPOSER_INPUTS;
}

const PIP_INPUTS = /(^|\/)[^/]*(requirements|constraints)[^/]*(\/[^/]+)?\.(txt|in)$/;
/** `name`, `name[extra]>=1` or a hash. Anything else may name a folder or another file. */
const PLAIN_REQUIREMENT = /^\s*($|#|--hash=|--(extra-)?index-url\b|\w[\w.-]*(\[[\w, -]*\])?\s*($|[<>=!~;#\\]))/;

async function pipInputs(step: string, read: ReadFiles): Promise<RegExp | undefined> {
  const namesOtherFile = (text: string): boolean =>
    [...text.matchAll(/(?:^|\s)-[rc] +(\S+)/g)].some(([, path = '']) => !PIP_INPUTS.test(path));
  const texts = [...(await read(PIP_INPUTS)).values()];
  const lines = texts.flatMap((text) => text.split(/\r?\n/)).filter((line) => !/^-[rc] /.test(line));
  const isPlain = lines.every((line) => PLAIN_REQUIREMENT.test(line)) && ![step, ...texts].some(namesOtherFile);
  return isPlain ? PIP_INPUTS : undefined;
}

const NOTHING = /(?!)/;
const PYTHON = String.raw`(?:[\w./-]*/)?python[\d.]*`;
const PIP_WORD = String.raw`-[rc] +[\w./-]+|-q|-U|--(?:quiet|upgrade|no-deps|require-hashes)|'?\w[\w-]*(?:[<>=~]=[\d.]+)?'?`;

const INSTALLERS: Installer[] = [
  { step: /^cd [\w./-]+$|^corepack enable$/, inputs: () => NOTHING },
  { step: stepLike('npm (?:ci|i|install)|(?:corepack )?(?:(?:pnpm|bun|yarn) (?:i|install)|yarn)'), inputs: npmInputs },
  { step: stepLike('composer install'), inputs: composerInputs },
  { step: stepLike('go mod download'), inputs: () => /(^|\/)go\.(mod|sum|work(\.sum)?)$/ },
  { step: stepLike('cargo fetch'), inputs: () => /(^|\/)(Cargo\.(toml|lock)|rust-toolchain(\.toml)?|\.cargo\/.*)$/ },
  { step: new RegExp(String.raw`^${PYTHON} -m venv [\w./-]+$`), inputs: () => NOTHING },
  {
    step: new RegExp(String.raw`^(?:${PYTHON} -m pip|(?:[\w./-]*/)?pip3?) install(?: +(?:${PIP_WORD}))+$`),
    inputs: pipInputs,
  },
];

/** The files that `setup` reads, if it is known only to install. Otherwise it may build from any. */
export async function installInputs(setup: string, read: ReadFiles): Promise<RegExp[] | undefined> {
  const all: RegExp[] = [];
  for (const step of setup.split(/&&|\n/).flatMap((part) => part.trim() || [])) {
    const inputs = await INSTALLERS.find((installer) => installer.step.test(step))?.inputs(step, read);
    if (!inputs) return undefined;
    all.push(inputs);
  }
  return all;
}

/** These may keep an environment outside the checkout, and find it again by the checkout's path. */
export const mayInstallElsewhere = (setup: string): boolean =>
  /\b(pip3?|poetry|pipenv|hatch|pdm|conda|bazel|(npm|yarn) link)\b/.test(setup);
