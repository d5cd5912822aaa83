import { posix } from 'node:path';
import picomatch from 'picomatch';
import { once } from '../system/once';
import type { Config } from './config';
import { splitWords } from '../system/text';

/** What no config and no agent can open, at any depth and in any letter case. A name that ends in `/` is a folder. */
export const ALWAYS_PROTECTED: readonly { what: string; paths: readonly string[] }[] = [
  { what: "Lineclear's own files", paths: ['.lineclear/'] },
  {
    what: "agents' instructions, settings and plugins",
    paths: splitWords(`CLAUDE.md CLAUDE.local.md AGENTS.md AGENTS.override.md GEMINI.md .claude/ .claude-plugin/ .codex/
      .agents/ .opencode/ opencode.json opencode.jsonc .mcp.json .cursor/ .cursorrules .gemini/ .windsurf/ .windsurfrules
      .clinerules .github/copilot-instructions.md .github/instructions/ .github/prompts/ .github/agents/ .github/skills/
      .github/hooks/`),
  },
  {
    what: 'editor settings',
    paths: splitWords('.vscode/ *.code-workspace .idea/ .zed/ .devcontainer/ .devcontainer.json .editorconfig .envrc'),
  },
  {
    what: 'CI workflows',
    paths:
      splitWords(`.github/workflows/ .github/actions/ .gitea/ .forgejo/ .gitlab-ci.yml .gitlab/ .circleci/ .buildkite/ .ci/
      .travis.yml .drone.yml .woodpecker/ .woodpecker.yml azure-pipelines.yml bitbucket-pipelines.yml Jenkinsfile CODEOWNERS`),
  },
  {
    what: "git's dotfiles and hooks",
    paths: splitWords(`.git/ .gitattributes .gitignore .gitmodules .gitconfig .git-blame-ignore-revs .lfsconfig .mailmap
      .githooks/ .husky/ .pre-commit-config.yaml lefthook.yml`),
  },
];

/** Files that decide which tests and rules run. */
const TOOL_CONFIGS =
  splitWords(`phpunit*.{xml,dist} {.,}phpcs*.{xml,dist} phpstan*.{neon,dist} psalm*.{xml,dist} .php-cs-fixer*
  codeception*.yml behat*.yml {test,tests,spec}/{**/,}{bootstrap,Pest}.php .mocharc* mocha.opts .nycrc* .c8rc* .taprc
  {jest,vitest,vite,ava,playwright,cypress,babel,eslint,prettier,stylelint}.config.* {jest,vitest}.{setup,workspace}.* karma.conf.*
  .babelrc* .eslintrc* .eslintignore .prettierrc* .prettierignore .stylelintrc* .stylelintignore .jshintrc biome.json{,c}
  .oxlintrc* {ts,js}config{,.*}.json .npmrc .yarnrc* conftest.py {.,}pytest.{ini,toml} tox.ini noxfile.py setup.cfg .coveragerc
  {site,user}customize.py .flake8 {.,}pylintrc {.,}mypy.ini {.,}ruff.toml pyrightconfig.json .golangci.* {.,}clippy.toml
  {.,}rustfmt.toml .cargo/ .rspec .rubocop.yml`);

/** They hold the test and lint commands too. A new one may belong to a new package, which only the real diff can tell. */
const MANIFESTS = splitWords('package.json composer.json pyproject.toml Cargo.toml go.mod go.work {GNUm,m}akefile');

export type Registration = Config['additive']['register'][number];

/** How a person can open a file for one run. */
export type Opener = 'approval' | 'waiver';

export interface Refusal {
  reason: string;
  /** Absent for a path that nobody can open. */
  opener?: Opener;
  /** What the writer of a spec can do instead, with no full stop. */
  remedy: string;
}

export interface Policy {
  /** Why this path may not be written in this way; undefined when it may. */
  refusal(path: string, how: 'new' | 'register' | 'edit'): Refusal | undefined;
  /** The config's `register` entries that cover this path. */
  registrations(path: string): Registration[];
}

const protectedGroups = ALWAYS_PROTECTED.map(({ what, paths }) => ({ what, matches: matcherAtAnyDepth(paths) }));
const isToolConfig = matcherAtAnyDepth(TOOL_CONFIGS);
export const isManifest = matcherAtAnyDepth(MANIFESTS);

/** The name of the always protected group that a path is in, if any. */
export const protectedAs = (path: string): string | undefined =>
  protectedGroups.find(({ matches }) => matches(path))?.what;

/**
 * The one description of who may write what. With no config, only what is always protected is refused.
 * `approved` are exact paths, which a person has opened to an edit.
 */
export function policyOf(config: Config | undefined, approved: readonly string[] = []): Policy {
  const { register = [], edit = [], protect = [] } = config?.additive ?? {};
  const isProtected = pathMatcher(protect, { nocase: true });
  const isEdit = pathMatcher(edit);
  const entries = register.map((entry) => ({ entry, covers: pathMatcher([entry.file]) }));
  const registrations = (path: string): Registration[] =>
    entries.filter(({ covers }) => covers(path)).map(({ entry }) => entry);
  // A folder or `*.json` covers a test config by accident. Only an entry that spells out its name opens it.
  const namedIn = (patterns: string[], path: string): boolean =>
    patterns.some((pattern) => {
      const name = posix.basename(normalizePath(pattern));
      return !name.startsWith('*') && pathMatcher([name])(posix.basename(path)) && pathMatcher([pattern])(path);
    });

  function refusal(given: string, how: 'new' | 'register' | 'edit'): Refusal | undefined {
    const path = normalizePath(given);
    const refused = (why: string, remedy = 'Leave it alone', opener: Opener = 'waiver'): Refusal => ({
      reason: `\`${given}\` ${why}.`,
      remedy,
      opener,
    });
    if (/^(\.\.(\/|$)|\/|~\/|[a-z]:\/)/i.test(path))
      return { ...refused('is outside the project', 'Keep the change inside it'), opener: undefined };
    const what = protectedAs(path);
    if (what) return refused(`is always protected (${what})`);
    if (!config) return undefined;
    if (isProtected(path)) return refused('is under `additive.protect`');
    const opened = how === 'register' ? [...edit, ...register.map(({ file }) => file)] : edit;
    if ((isToolConfig(path) || (how !== 'new' && isManifest(path))) && !namedIn(opened, path))
      return refused(
        `decides how tests or lint run, so it is protected unless \`additive.${how === 'register' ? 'register' : 'edit'}\` names it`,
      );
    if (how === 'new' || isEdit(path) || approved.includes(path)) return undefined;
    if (registrations(path).length === 0)
      return refused(
        'is in neither `additive.register` nor `additive.edit`, so it must stay as it is',
        'Put the work in new files',
        'approval',
      );
    if (how === 'edit')
      return refused(
        'may only gain a registration: it is not in `additive.edit`',
        'List it under `register`',
        'approval',
      );
    return undefined;
  }

  return { refusal, registrations };
}

/** Whether any of these files, folders or globs covers a path. */
export function pathMatcher(patterns: readonly string[], { nocase = false } = {}): (path: string) => boolean {
  const tidied = patterns.map((pattern) => normalizePath(pattern).replace(/^\//, '')).filter(Boolean);
  const globs = tidied.flatMap((pattern) => (pattern === '.' ? ['**'] : [pattern, `${pattern}/**`]));
  const matcher = once(() => picomatch(globs, { dot: true, nocase, nonegate: true, flags: nocase ? 'is' : 's' }));
  // A real name may look like a glob, as `app/(shop)/[id]` does.
  return (path) => tidied.some((pattern) => `${path}/`.startsWith(`${pattern}/`)) || matcher()(path);
}

function matcherAtAnyDepth(names: readonly string[]): (path: string) => boolean {
  return pathMatcher(
    names.map((name) => `**/${name}`),
    { nocase: true },
  );
}

function normalizePath(path: string): string {
  return posix.normalize(path.trim().replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');
}
