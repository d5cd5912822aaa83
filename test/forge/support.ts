import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { makeRepo } from '../support/repo';
import { FEATURE } from '../support/sample';
import { scriptedProject } from '../support/scripted';
import { until } from '../support/until';

export const BRANCH = 'lineclear/shout';
export const SHOUT = 'src/formats/shout.js';
/** The feature again, with a change that a diff shows. */
export const mended = (note) => ({ ...FEATURE, [SHOUT]: `// ${note}\n${FEATURE[SHOUT]}` });

/**
 * The sample project, pushed to a forge. `remote` becomes its `origin`, and `personal` is how a person reaches it.
 * `start` runs a command in the background; `nextHead` waits for its next push.
 */
export function hostedProject({ remote, personal = remote, token, forge, config = {}, ...rest }) {
  const project = scriptedProject({ ...rest, config: { forge, budget: { ci_seconds: 90 }, ...config } });
  project.repo.git('remote', 'add', 'origin', remote);
  project.repo.git('push', '-q', personal, 'main');
  const person = makeRepo({});
  const tipOf = (branch) => person.git('ls-remote', personal, `refs/heads/${branch}`).split('\t')[0];
  const seen = new Set(['']);
  let ended;

  /** Waits for something that the running command is to do, and says how it ended if it never does. */
  const expect = (probe) =>
    until(async () => {
      const [over, found] = [ended, await probe()];
      if (!found && over) throw new Error(`The run ended first: ${JSON.stringify(over)}`);
      return found;
    }, 300);

  return {
    ...project,
    tipOf,
    expect,
    start(args = ['run', 'shout'], env = {}) {
      ended = undefined;
      return project.json(args, { env: { LINECLEAR_FORGE_TOKEN: token, ...env } }).then((result) => (ended = result));
    },
    /** `headOf` gives the head that the pull request shows. */
    async nextHead(headOf) {
      const head = await expect(async () => {
        const shown = (await headOf()) ?? '';
        return !seen.has(shown) && shown;
      });
      seen.add(head);
      return head;
    },
    /** A person's commit on a branch of the forge. */
    push(branch, files) {
      person.git('fetch', '-q', personal, branch);
      person.git('checkout', '-q', '--detach', 'FETCH_HEAD');
      const commit = person.commit(files);
      seen.add(commit);
      person.git('push', '-q', personal, `HEAD:refs/heads/${branch}`);
      return commit;
    },
    /** Git, in a clone that has what the forge has. */
    inspect(...args) {
      person.git('fetch', '-q', personal, '+refs/heads/*:refs/remotes/forge/*');
      return person.git(...args);
    },
  };
}

/** A run under way makes and removes files, such as an event's draft, between the listing and the reading. */
function readUnlessGone(file) {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    if (error.code !== 'ENOENT') throw error;
    return '';
  }
}

export const everythingIn = (folder) =>
  globSync('**', { cwd: folder, dot: true, absolute: true }).map(readUnlessGone).join('\n');
