import { dirname, join } from 'node:path';
import { isWithin } from '../../system/paths';
import { PERSONS_COMMANDS } from '../../model/persons-commands';

/** Every path here is absolute, and a folder's ends in `/`. */
export interface SiteLayout {
  root: string;
  content: string;
  plugins: string;
  themes: string;
  muPlugins: string;
  uploads: string;
  config: string;
}

export interface MemoryFile {
  name: 'SITE.md' | 'RULES.md' | 'SOUL.md' | 'USER.md' | 'MEMORY.md';
  path: string;
}

/** What set-up found and chose: all that a site's permissions and guidance are made from. */
export interface SiteView {
  layout: SiteLayout;
  url: string;
  multisite: boolean;
  mode: 'workspace' | 'owned';
  owned: string[];
  /** Editable, but left out of captures. */
  uncaptured: string[];
  logs: string[];
  memory: MemoryFile[];
  /** Our own files outside the web root, which decide what an agent may do. */
  governing: string[];
  /** The shell words that start Lineclear for this site. */
  program: string;
  /** The repository whose pipeline takes this site's requests. */
  project?: string;
  serviceUser?: string;
  wpCli?: string;
  chat?: string;
  dataMachine?: boolean;
  workspace?: string;
  homeboy?: string;
  gateway?: string;
  claudeProvider?: boolean;
}

export interface SiteRule {
  path: string;
  write: boolean;
}

const CORE = `wp-admin/ wp-includes/ index.php xmlrpc.php wp-activate.php wp-blog-header.php wp-comments-post.php
  wp-config-sample.php wp-cron.php wp-links-opml.php wp-load.php wp-login.php wp-mail.php wp-settings.php wp-signup.php
  wp-trackback.php .htaccess .user.ini`;

/** WordPress loads each of these from `wp-content` as soon as it exists. */
const DROP_INS = `advanced-cache.php db.php db-error.php fatal-error-handler.php index.php install.php maintenance.php
  object-cache.php php-error.php sunrise.php`;

/** Kimaki has agents write a `MEMORY.md` in their working folder, which here is served to the world. */
const AGENT_FILES = `AGENTS.md AGENTS.override.md CLAUDE.md CLAUDE.local.md MEMORY.md opencode.json opencode.jsonc .mcp.json
  .agents/ .claude/ .codex/ .opencode/`;

export const folderOf = (path: string): string => (path.endsWith('/') ? path : join(dirname(path), '/'));

/** The one description of who may write what on a site. Widest first, so the last rule that covers a path decides. */
export function siteRules({ layout, owned, uncaptured, logs, memory, governing, workspace }: SiteView): SiteRule[] {
  const under = (folder: string, names: string): string[] => names.split(/\s+/).map((name) => folder + name);
  const open = [layout.uploads, ...owned, ...uncaptured, ...memory.filter(isOwnMemory).map(({ path }) => path)];
  if (workspace) open.push(workspace);
  const closed = [
    ...under(layout.root, `${CORE} ${AGENT_FILES}`),
    ...under(layout.content, DROP_INS),
    ...[layout.plugins, layout.themes, layout.muPlugins, `${layout.content}languages/`, layout.config],
    ...memory.map(({ path }) => path),
    ...logs,
    ...governing,
  ];
  return [...new Set([...closed, ...open])]
    .map((path) => ({ path, write: open.includes(path) }))
    .sort((one, other) => one.path.length - other.path.length);
}

/** What an agent needs to read outside the site's folder. */
export function readableOutside({ layout, logs, memory, workspace }: SiteView): string[] {
  const paths = [layout.content, layout.uploads, ...logs, ...memory.map(({ path }) => path), workspace ?? []].flat();
  return paths.filter((path) => !isWithin(path, layout.root));
}

export const isOwnMemory = ({ name }: MemoryFile): boolean => name === 'MEMORY.md';

/** The commands that only a person may run, as patterns that Claude Code and OpenCode both read. */
export const DENIED_COMMANDS = [
  ...PERSONS_COMMANDS,
  '*lineclear* site setup*',
  'gh pr merge*',
  'tea pull* merge*',
  'tea pr merge*',
  ...['pulls', 'pull', 'pr'].map((word) => `tea ${word} m *`),
];
