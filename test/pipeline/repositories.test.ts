import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { messageOf } from '../../server/src/system/errors';
import { git } from '../../server/src/repo/git';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';
import { CHECK_FOLDER, FEATURE, FORMATS } from '../support/sample';
import { scriptedProject, turnsOf } from '../support/scripted';

const BRANCH = 'lineclear/shout';
const NO_HARD_LINKS = fileURLToPath(new URL('../support/no-hard-links.cjs', import.meta.url));
const crlf = (text) => text.replaceAll('\n', '\r\n');
const assertOpened = ({ status, reason }) => assert.equal(status, 'pr_opened', reason);

describe('a run in an ordinary repository, with a scripted agent', function () {
  this.timeout(300_000);

  it('ends with git ignoring .lineclear/, CRLF files older than their attribute, and no hard links', async () => {
    const project = scriptedProject({
      files: { '.gitignore': '.lineclear/\n', 'run.bat': 'echo\r\n', 'src/registry.js': crlf(FORMATS) },
      script: {
        implement: [{ files: { ...FEATURE, 'src/registry.js': crlf(FEATURE['src/registry.js']) }, say: 'Done.' }],
      },
      config: { tests: 'touch run.bat && node --test' },
    });
    const { repo } = project;
    repo.write({ '.gitattributes': '*.bat text eol=crlf\nregistry.js text eol=crlf\n' });
    const blob = repo.git('hash-object', '-w', '.gitattributes');
    repo.git('update-index', '--add', '--cacheinfo', `100644,${blob},.gitattributes`);
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
    repo.git(
      'update-ref',
      'HEAD',
      repo.git(...identity, 'commit-tree', '-p', 'HEAD', '-m', 'Eol', repo.git('write-tree')),
    );
    const home = tempFolder('home');
    writeFiles(home, { '.gitconfig': '[safe]\n\tbareRepository = explicit\n' });

    assertOpened(await project.run({ env: { HOME: home, NODE_OPTIONS: `--require=${NO_HARD_LINKS}` } }));
    const changed = repo.git('diff', '--numstat', 'main', BRANCH);
    assert.ok(changed.includes(`${CHECK_FOLDER}/1.js`) && !changed.includes('run.bat'), changed);
    assert.match(changed, /^2\t0\tsrc\/registry\.js$/m);
  });

  it('ends in a sparse clone without blobs, and names the cause while its remote is gone', async () => {
    const project = scriptedProject({ files: { 'far/away.txt': 'far\n' } });
    const { repo } = project;
    repo.git('config', 'uploadpack.allowFilter', 'true');
    const cwd = tempFolder('clone');
    repo.git('clone', '-q', '--filter=blob:none', '--sparse', `file://${repo.root}`, cwd);
    repo.git('-C', cwd, 'sparse-checkout', 'set', 'src', '.lineclear', '.claude');

    renameSync(repo.root, `${repo.root}-gone`);
    const refused = await project.run({ cwd });
    assert.deepEqual([refused.gate, turnsOf(refused.record)], ['preflight', []]);
    assert.match(refused.reason, /partial clone.*`origin`/);
    renameSync(`${repo.root}-gone`, repo.root);
    assertOpened(await project.json(['resume', 'shout'], { cwd }));
    assert.equal(repo.git('-C', cwd, 'show', `${BRANCH}:far/away.txt`), 'far');
  });

  it('is found and resumed after the repository was moved', async () => {
    const project = scriptedProject();
    await project.json(['run', 'shout', '--until', 'scope']);
    const cwd = join(tempFolder('elsewhere'), 'renamed');
    renameSync(project.repo.root, cwd);
    const outside = await project.cli(['resume', 'shout-1'], { cwd: tempFolder('outside') });
    assert.match(outside.stderr, /which is gone\. If you moved it/);
    const stranger = makeRepo({ 'a.txt': 'a' }).root;
    assert.match((await project.cli(['runs'], { cwd: stranger })).stdout, /No runs yet/);

    assert.match((await project.cli(['runs'], { cwd })).stdout, /shout-1/);
    renameSync(stranger, project.repo.root);
    assert.match((await project.cli(['runs'])).stdout, /No runs yet/);
    const result = await project.json(['resume', 'shout'], { cwd });
    assertOpened(result);
    assert.equal(project.repo.git('-C', cwd, 'rev-parse', BRANCH), result.head);
  });

  it('stops when its base was dropped while it waited, also after gc', async () => {
    const project = scriptedProject();
    const { repo } = project;
    const dropped = repo.commit({ 'oops.txt': 'oops\n' });
    await project.json(['run', 'shout', '--until', 'scope']);
    const resume = async (pattern) => {
      const { status, reason, record } = await project.json(['resume', 'shout']);
      assert.deepEqual([status, turnsOf(record), repo.git('branch', '--list', BRANCH)], ['blocked', ['scope'], '']);
      assert.match(reason, pattern);
      assert.ok(reason.includes(dropped.slice(0, 12)));
    };
    repo.git('reset', '-q', '--hard', 'HEAD^');
    await resume(/no longer on the base branch main/);
    repo.git('update-ref', '-d', 'ORIG_HEAD');
    repo.git('reflog', 'expire', '--expire=now', '--all');
    repo.git('gc', '-q', '--prune=now');
    await resume(/no longer in the repository/);
  });
});

describe('a folder with no hard links', () => {
  it('lets just one of many writers create a file, and whole', async () => {
    const file = join(tempFolder('links'), '1.json');
    const module = new URL('../../server/src/system/create-file.ts', import.meta.url);
    const script = `const { createFileOnce } = await import('${module}');
      const tries = await Promise.allSettled([...'abcdefgh'].map((name) => createFileOnce(process.argv[1], name)));
      console.log(tries.map(({ reason }, index) => reason?.code ?? 'abcdefgh'[index]).sort().join());`;
    const flags = ['--require', NO_HARD_LINKS, '--import', 'tsx', '--input-type=module'];
    const { stdout } = await execa(process.execPath, [...flags, '-e', script, file]);
    assert.equal(stdout, `${'EEXIST,'.repeat(7)}${readFileSync(file, 'utf8')}`);
  });
});

describe('a failure of git or of the system', () => {
  it('is told without the command line or an error code', async () => {
    const { root } = makeRepo({ 'a.txt': 'a' });
    const failure = await git(['read-tree', 'f'.repeat(40)], { cwd: root }).catch(messageOf);
    assert.match(failure, /^Git could not check out a commit in \S+ failed to unpack tree object f+$/);
    assert.throws(
      () => mkdirSync(join(root, 'a.txt/b')),
      (error) => messageOf(error) === `Could not make the folder ${root}/a.txt/b: not a directory.`,
    );
  });
});
