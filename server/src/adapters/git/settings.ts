import { gitList, NULL_FILE } from '../../repo/git';

/** Makes git ignore the user's own settings. Only their filters apply, through `filters.ts`. */
export const ISOLATED_GIT_ENV = {
  GIT_CONFIG_GLOBAL: NULL_FILE,
  XDG_CONFIG_HOME: NULL_FILE,
  GIT_CONFIG_NOSYSTEM: '1',
  // A clone gets its tags as `packed-refs`.
  GIT_DEFAULT_REF_FORMAT: 'files',
};

/** Git's settings as they hold in a repository, by key as git prints it: `filter.lfs.clean`. */
export type GitSettings = ReadonlyMap<string, string>;

export async function readGitSettings(root: string): Promise<GitSettings> {
  const entries = await gitList(['config', '--list', '-z'], { cwd: root });
  return new Map(
    entries.map((entry) => {
      const [key = '', ...lines] = entry.split('\n');
      return [key, lines.length > 0 ? lines.join('\n') : 'true'];
    }),
  );
}

export const isOn = (settings: GitSettings, key: string): boolean =>
  /^(true|yes|on|[1-9]\d*)$/i.test(settings.get(key) ?? '');

export interface UserRepository {
  root: string;
  /** The git directory that its worktrees share. */
  gitDir: string;
  settings: GitSettings;
}
