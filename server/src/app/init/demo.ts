import { mkdir, mkdtemp, readFile, realpath } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { glob } from 'tinyglobby';
import { stringify } from 'yaml';
import { assetPath } from '../../adapters/assets';
import { shellCommand } from '../../adapters/exec/process';
import { ISOLATED_GIT_ENV } from '../../adapters/git/settings';
import { requireGit } from '../../adapters/versions';
import { missingFiles, writeNew } from './files';
import { loadConfig } from '../../lint/project';
import { CONFIG_FILE, LOCAL_CONFIG_FILE } from '../../model/config';
import { REQUESTS_FOLDER } from '../../model/layout';
import { stateFolder } from '../../record/home';
import { git } from '../../repo/git';
import { UserError } from '../../system/errors';
import { isInstalled } from '../../system/programs';
import { shellWord } from '../../system/shell-word';

/** Makes a fresh repository that holds the sample, its pipeline and one request. `own` settings replace its scripted agents. */
export async function createDemo(own?: object): Promise<{ project: string; request: string }> {
  if (!isInstalled('git')) throw new UserError('The demo needs git, which is not on PATH. Install it.');
  await requireGit();
  await mkdir(join(stateFolder(), 'demos'), { recursive: true });
  const project = await realpath(await mkdtemp(join(stateFolder(), 'demos', 'invoices-')));
  const template = (...path: string[]): string => assetPath('server/templates/demo', ...path);
  const request = `${REQUESTS_FOLDER}/overdue-report.md`;
  const files = new Map([
    [CONFIG_FILE, demoConfig(own ? undefined : template('script/agent.js'))],
    [request, await readFile(template('request.md'), 'utf8')],
  ]);
  for (const path of await glob('**', { cwd: template('sample') }))
    files.set(path, await readFile(template('sample', path), 'utf8'));
  await writeNew(project, files);
  await writeNew(project, await missingFiles(project, (await loadConfig(project)).config, false));

  // The user's own git settings may lack a name, or ask for a signature, a hook or an ignore.
  const env = ISOLATED_GIT_ENV;
  const identity = ['-c', 'user.name=Lineclear demo', '-c', 'user.email=demo@lineclear.invalid'];
  await git(['init', '--quiet', '--initial-branch=main', '--template='], { cwd: project, env });
  // A run commits as the repository's settings say, and the sample needs neither the user's key nor their hooks.
  await git(['config', 'commit.gpgsign', 'false'], { cwd: project, env });
  await git(['config', 'core.hooksPath', '.git/hooks'], { cwd: project, env });
  await git(['add', '--all', '--force'], { cwd: project, env });
  await git([...identity, 'commit', '--quiet', '-m', 'Start the sample'], { cwd: project, env });
  // An agent's command may hold a key, and this file is kept from git and from agents.
  if (own) await writeNew(project, new Map([[LOCAL_CONFIG_FILE, stringify(own, { aliasDuplicateObjects: false })]]));
  return { project, request: join(project, request) };
}

function demoConfig(agent: string | undefined): string {
  // Inside the editor there may be no `node` on PATH, and this program is Electron, which a variable turns into Node.
  const { electron } = process.versions;
  const word = (path: string): string => shellWord(path.replaceAll(sep, '/'));
  const node = `${electron ? 'ELECTRON_RUN_AS_NODE=1 ' : ''}${word(process.execPath)}`;
  const sample = {
    version: 1,
    base: 'main',
    source: ['src', 'bin'],
    additive: { register: ['src/reports/index.js'], edit: ['README.md'] },
    tests: `${node} --test`,
    docs: { target: 'files', path: 'docs' },
  };
  if (agent === undefined) return `# The demo's config. Its agents are in config.local.yml.\n${stringify(sample)}`;
  const command = electron ? shellCommand(`${node} ${word(agent)}`) : [process.execPath, agent];
  const scripted = (vendor: string): object => ({ kind: 'command', command: [...command], vendor });
  return `# The demo's config. Its agents are scripted, and its gates are the real ones.\n${stringify({
    ...sample,
    sandbox: false,
    runtimes: { default: scripted('scripted-builder'), review: scripted('scripted-reviewer') },
  })}`;
}
