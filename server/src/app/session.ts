import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { glob } from 'tinyglobby';
import type { Ports } from '../engine/ports';
import { openReferences } from '../lint/project';
import { LOCAL_CONFIG_FILE, type Config } from '../model/config';
import { REQUESTERS_FOLDER, REQUESTS_FOLDER } from '../model/layout';
import { allCheckoutsFolder, checkoutsFolder, stateFolder, storeFolder, unredactedFolder } from '../record/home';
import { endGitIn } from '../repo/git';
import { commitTree } from '../repo/commit-tree';
import { objectFolders } from '../repo/object-folders';
import { userPath } from '../system/paths';
import { readRegistries } from '../adapters/exec/registries';
import { createShell } from '../adapters/exec/shell';
import { FORGES } from '../adapters/forges';
import { copyUpToCommit } from '../adapters/git/blind';
import { createCheckouts, createAgentClone } from '../adapters/git/checkouts';
import { Prefills } from '../adapters/git/prefills';
import { openStore } from '../adapters/git/store';
import { createBaseResults } from '../adapters/kept/base-results';
import { KeptSetups } from '../adapters/kept/setups';
import { createAgents } from '../adapters/runtimes';
import { createSecrets } from '../adapters/secrets';
import { throwAway } from '../adapters/trash';
import type { SecretSpan } from '../adapters/secrets/spans';
import { createSite, docsSiteOf, guards, PrivateWords } from './sites';
import { pinnedCommands } from '../engine/pinned';
import { correctionFilesIn } from '../lint/pipeline/own-gates';
import { MEMORY_FOLDER } from '../model/correction';
import { readText } from '../repo/tree';
import { filesOnDisk } from './run/files-on-disk';
import type { OpenedProject } from './run/inputs';

/** Larger `copy` files are data, such as a database, and no list of settings. */
const MAX_SETTINGS_BYTES = 1_000_000;
/** In a copied folder. Further down lie whole libraries, whose constants are no secrets. */
const NEAR_FILES = ['*', '*/*'];
const SETTINGS_FILES = [
  '**/{.env*,*.env,*.pem,*.key,.npmrc,auth.json,wp-config*.php}',
  '**/*{secret,credential}*.{json,yml,yaml}',
];

/** At any depth, since no library ships these. */
const OWN_SETTINGS_FILES = '**/{.env,.env.local,.env.production,.npmrc,auth.json,wp-config.php}';

export interface SessionOptions extends OpenedProject {
  /** The base commit. */
  base: string;
  /** The commit that holds the work so far. */
  work?: string;
  /** The folder for captures. The git store and the checkouts go to `checkoutsFolder(record)`. */
  record: string;
  signal: AbortSignal;
  /** Whether agents are kept from everything that came after the base. */
  blind?: boolean;
  /** Set where no agent works, so that it ends in minutes. */
  isBrief?: boolean;
  onCommand?: (line: string) => void;
}

/** Such a folder is libraries from its top. */
const holdsPackages = (folder: string): boolean =>
  ['node_modules', 'vendor'].includes(basename(folder)) || existsSync(join(folder, 'pyvenv.cfg'));

async function settingsFilesIn(cwd: string): Promise<string[]> {
  const options = { cwd, dot: true, absolute: true, expandDirectories: false };
  if (holdsPackages(cwd)) return glob([...SETTINGS_FILES, OWN_SETTINGS_FILES], { ...options, deep: 1 });
  const near = await glob([...NEAR_FILES, ...SETTINGS_FILES], { ...options, deep: 4 });
  const deep = await glob(OWN_SETTINGS_FILES, { ...options, ignore: ['**/{node_modules,vendor}/**'] });
  return [...new Set([...near, ...deep])];
}

/** The redactor for a project: it knows the values in its `copy` files, in secret variables, in its commands and in package managers' settings. */
export async function secretsOf(
  project: string,
  config: Config,
  words?: Pick<PrivateWords, 'spans'>,
): Promise<ReturnType<typeof createSecrets>> {
  const files: Buffer[] = [];
  for (const entry of config.copy) {
    const path = join(project, entry);
    const found = await stat(path).catch(() => undefined);
    const paths = found?.isDirectory() ? await settingsFilesIn(path) : found ? [path] : [];
    for (const file of paths) if ((await stat(file)).size <= MAX_SETTINGS_BYTES) files.push(await readFile(file));
  }
  // A correction that cannot be read is refused where it is used.
  const memory = await correctionFilesIn(filesOnDisk(project, [MEMORY_FOLDER]), readText).catch(() => []);
  return createSecrets({
    files,
    env: process.env,
    registryTokens: readRegistries([project]).tokens,
    commands: pinnedCommands({ config, memory }),
    more: words?.spans,
  });
}

/** The real ports, for one run of one project. */
export async function openSession(options: SessionOptions): Promise<{ ports: Ports; close(): Promise<void> }> {
  const { project, config, base, record, blind } = options;
  const closing = new AbortController();
  const signal = AbortSignal.any([options.signal, closing.signal]);
  const folder = checkoutsFolder(record);
  const repository = blind
    ? await copyUpToCommit(options.repository, base, join(folder, 'origin'))
    : options.repository;
  const words = new PrivateWords();
  const [store, known, references] = await Promise.all([
    openStore(storeFolder(record), repository, { base, work: options.work, user: options.repository }),
    secretsOf(project, config, {
      spans: (text): SecretSpan[] => [...words.spans(text), ...store.clearText.spans(text)],
    }),
    openReferences(config, project),
  ]);
  const secrets: typeof known = {
    ...known,
    find: async (text, path) => [...(await known.find(text, path)), ...store.clearText.find(text)],
  };
  const referenceFolders = new Map(
    Object.entries(config.references).map(([name, path]) => [name, userPath(project, path)]),
  );
  const plainShell = createShell({
    config,
    record,
    scratch: join(folder, 'scratch'),
    checkouts: folder,
    projectFolders: [project, options.repository.root],
    readable: [
      store.repository.root,
      join(folder, 'bin'),
      ...objectFolders(join(store.originGit, 'objects')),
      ...referenceFolders.values(),
    ],
    hidden: [
      unredactedFolder(record),
      stateFolder(),
      allCheckoutsFolder(),
      // A remote's address may hold a token.
      join(store.originGit, 'config'),
      ...(blind ? [options.repository.root] : []),
      ...[LOCAL_CONFIG_FILE, REQUESTS_FOLDER, REQUESTERS_FOLDER, ...config.copy].map((path) => join(project, path)),
    ],
    secrets,
    signal,
    onCommand: options.onCommand,
  });
  const site = createSite({
    ...{ ...options, signal, folder, words, secrets, shell: plainShell },
    openBase: () => ports.checkouts.open('base', base),
  });
  const shell = site?.shell ?? plainShell;
  const setupOptions = { store, shell, config, project, folder, base, blind };
  const setups = new KeptSetups(setupOptions);
  const prefills = new Prefills(signal);
  const checkouts = { ...setupOptions, setups, prefills, nest: site?.nest, isBrief: options.isBrief };
  const searched = { config, code: commitTree(store.repository, base), references };
  // Today's database would tell a blind agent of what came after the base.
  const tools = site && {
    code: 'the base commit',
    searched: () => Promise.resolve(searched),
    site: blind ? undefined : site.reader,
    secrets,
  };
  const ports: Ports = {
    store,
    shell,
    secrets,
    guards,
    references,
    referenceFolders,
    site,
    docs: docsSiteOf(config, signal),
    checkouts: createCheckouts(checkouts),
    baseResults: createBaseResults(setupOptions, setups, record),
    agentClone: createAgentClone(checkouts),
    agents: createAgents(shell, config, secrets, tools, plainShell),
    forge: FORGES[config.forge.kind](store, config.forge, signal),
  };
  // A step that ran out of time is still at work, and would keep the process alive.
  async function close(): Promise<void> {
    closing.abort();
    endGitIn(folder);
    await Promise.all([shell.close(), prefills.ended()]).finally(() => site?.close());
  }
  return { ports, close };
}

/** Opens the ports for work that is no run, and removes their checkouts afterwards. */
export async function withTemporarySession<T>(options: SessionOptions, use: (ports: Ports) => Promise<T>): Promise<T> {
  let session: Awaited<ReturnType<typeof openSession>> | undefined;
  try {
    session = await openSession(options);
    return await use(session.ports);
  } finally {
    await session?.close();
    await throwAway(checkoutsFolder(options.record));
  }
}
