import { UserError } from '../../system/errors';
import { stderrOf, git, NULL_FILE, tryGit, FETCH_OBJECTS_ONLY } from '../../repo/git';
import { isOn, type UserRepository } from './settings';

const FETCH_MS = 600_000;

/** In a partial clone, fetches the files of these commits, as checking them out would. The store cannot: it has no remote. */
export async function fetchMissingFiles({ root, settings }: UserRepository, commits: string[]): Promise<void> {
  const promisor = [...settings.keys()].find((key) => /^remote\..+\.promisor$/.test(key) && isOn(settings, key));
  const remote = settings.get('extensions.partialclone') ?? promisor?.slice('remote.'.length, -'.promisor'.length);
  if (remote === undefined) return;
  const list = ['rev-list', '--objects', '--no-walk', '--no-object-names', '--missing=print', '--ignore-missing'];
  const settingsOfFetch = ['-c', 'fetch.negotiationAlgorithm=noop', '-c', `core.hooksPath=${NULL_FILE}`];
  // A clone without trees learns which files it lacks only once it has the trees.
  for (let before = ''; ;) {
    const objects = (await tryGit([...list, ...commits], { cwd: root })) ?? '';
    const input = (objects.match(/(?<=^\?)\w+/gm) ?? []).join('\n');
    if (input === '' || input === before) return;
    before = input;
    const options = { cwd: root, input, env: { GIT_TERMINAL_PROMPT: '0' }, signal: AbortSignal.timeout(FETCH_MS) };
    await git(
      [...settingsOfFetch, 'fetch', '-q', ...FETCH_OBJECTS_ONLY, '--filter=blob:none', '--stdin', remote],
      options,
    ).catch((error) => {
      throw new UserError(
        `This is a partial clone, and the files that it lacks cannot be fetched from \`${remote}\`. Connect to it, and try again. Git said:\n${stderrOf(error)}`,
      );
    });
  }
}
