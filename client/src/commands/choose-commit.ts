import { execa } from 'execa';
import { choose } from '../choose';
import { escapeForEditor } from '../views/text';

const RECENT_COMMITS = 300;
const LOG = ['log', `-${RECENT_COMMITS}`, '--first-parent', '--no-show-signature', '--format=%h%x09%as%x09%s'];

/** One of the latest commits of the branch that is checked out. Undefined when the person backs out. */
export async function chooseCommit(project: string, placeHolder: string, first?: string): Promise<string | undefined> {
  // Windows would look for `git` in the working folder first.
  const { stdout } = await execa('git', ['-C', project, ...LOG, '--', '.'], { lines: true });
  const commits = stdout
    .map((line) => line.split('\t'))
    .map(([commit = '', day, ...subject]) => ({
      label: escapeForEditor(subject.join(' ')),
      description: `${commit} · ${day}`,
      commit,
    }));
  const items = first === undefined ? commits : [{ label: first, description: 'HEAD', commit: 'HEAD' }, ...commits];
  return (await choose(items, { placeHolder, matchOnDescription: true }))?.commit;
}
