import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { NewLines } from '../../engine/site';
import type { SiteConfig } from '../../model/config-schema';
import { isWithin, realPaths } from '../../system/paths';
import type { DatabaseConnection, TwinSource } from './inspect';
import { CODE_FOLDERS, entriesOf, type Mount } from './mounts';
import { phpFile, serverVariables } from './php';
import { hostOf, type TwinAddress } from './root';

export interface RoundRules {
  /** A check fails on a fatal or a hook fired by hand. A test suite does not. */
  isCheck: boolean;
  /** The change's PHP files, by path from the project: all of a file, or its new lines. */
  newCode?: NewLines;
}

interface TwinSettings {
  folder: string;
  facts: TwinSource;
  settings: SiteConfig;
  mounts: Mount[];
  address: TwinAddress;
  connection: DatabaseConnection;
  /** In place, where writes are noted before they are made. */
  journal: string;
}

/** The configured site's address in the twin. `rehome.php` gives each domain of a network its name. */
function homeOf({ facts: { home, network }, address, settings }: TwinSettings): string {
  const { host, pathname } = new URL(home);
  if (!network || settings.mode === 'in-place' || host === network.domain) return address.url;
  const label = host.replace(`.${network.domain.replace(/^www\./, '')}`, '').replace(/[^a-z0-9.]/gi, '-');
  return `http://${label}.localhost:${address.port}${pathname}`;
}

/** Writes `round.json`, from which the PHP harness learns of a round. `readable` is all that a round must read. */
export function roundFile(twin: TwinSettings): {
  readable: string[];
  write(checkout: string, rules: RoundRules): void;
} {
  const { folder, facts, settings, mounts, address, connection } = twin;
  const root = join(folder, 'site');
  const content = join(root, 'wp-content');
  const isMounted = (kind: string, name: string): boolean =>
    mounts.some((mount) => mount.kind === kind && mount.name === name);
  const borrowed = realPaths([
    ...CODE_FOLDERS.flatMap((kind) =>
      entriesOf(join(content, kind)).flatMap((name) => (isMounted(kind, name) ? [] : join(content, kind, name))),
    ),
    ...facts.loaders.map(dirname),
    join(content, 'vendor'),
  ]);
  const core = entriesOf(root).flatMap((name) =>
    name === 'wp-content' ? [] : realPaths([join(root, name), join(facts.core, name)]),
  );
  // A folder that only lends its core may be somebody's site.
  const shownCore = facts.database
    ? [facts.core]
    : core.filter((path) => !isWithin(path, root) && !path.endsWith('/wp-config.php'));
  const home = new URL(facts.home);
  const constant = {
    ...{ id: randomUUID(), root, log: join(folder, 'log'), ...address, server: serverVariables(homeOf(twin)) },
    ...{ core: facts.core, content: facts.content, blog: facts.blog, theirHost: home.host },
    ...{ inPlace: settings.mode === 'in-place', allowHosts: settings.allow_hosts, touched: twin.journal },
    base: (facts.network?.path ?? home.pathname).replace(/\/+$/, ''),
    database: { ...connection, host: hostOf(connection) },
    theirCode: realPaths(mounts.map(({ kind, name }) => join(facts.folders[kind], name))),
    // Uploads and caches hold the templates that some plugins compile.
    hostFolders: [
      ...core,
      ...borrowed,
      ...realPaths([phpFile('harness'), ...(connection.sqlite ? [connection.sqlite.driver] : [])]),
      join(content, 'uploads'),
      join(content, 'cache'),
    ],
  };
  return {
    readable: [folder, phpFile(''), ...shownCore, facts.content, ...realPaths([facts.folders.uploads]), ...borrowed],
    write(checkout, { isCheck, newCode = {} }) {
      const files = Object.entries(newCode).map(([path, lines]) => [join(checkout, path), lines] as const);
      const round = {
        ...constant,
        checkout,
        strict: isCheck,
        started: Math.floor(Date.now() / 1000),
        newCode: Object.fromEntries(files),
      };
      writeFileSync(join(folder, 'round.json'), JSON.stringify(round));
    },
  };
}
