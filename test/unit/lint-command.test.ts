import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { lintPage } from '../../server/src/lint/lint';
import { openPage } from '../../server/src/lint/page';
import { openProject } from '../../server/src/lint/project';
import { lineclear } from '../support/cli';
import { MINIMAL_CONFIG, roleFiles, specText } from '../support/lint';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';

const [CONFIG, REVIEW] = ['.lineclear/config.yml', '.claude/agents/review.md'];
const BROKEN = '---\nname: a\n';
const files = roleFiles();

async function lint(cwd, ...args) {
  const { exitCode, stdout, stderr } = await lineclear(['lint', '--format', 'json', ...args], { cwd });
  assert.notEqual(exitCode, 2, stderr);
  return [exitCode, ...JSON.parse(stdout).map(({ file, line, rule }) => `${file}:${line} ${rule}`)];
}

describe('lineclear lint', () => {
  it('checks the config, agent files and specs, ignored ones too, and no file hides another', async () => {
    const repo = makeRepo({
      [CONFIG]: MINIMAL_CONFIG,
      ...files,
      'README.md': 'Nothing calls `x()`.',
      '.gitignore': '.opencode\n',
    });
    assert.equal((await lineclear(['lint'], { cwd: repo.root })).stdout, 'No problems found.');
    repo.write({
      [CONFIG]: `${MINIMAL_CONFIG}tset: x`,
      '.opencode/agent/a.md': BROKEN,
      'plans/p.md': specText().replace('additive', 'wide'),
    });
    assert.deepEqual(await lint(join(repo.root, 'plans')), [
      1,
      `${CONFIG}:3 format`,
      '.opencode/agent/a.md:1 format',
      'plans/p.md:2 non-additive',
    ]);
  });

  it('prints text, JSON and GitHub annotations, and exits 0 for warnings', async () => {
    const { root: cwd } = makeRepo({
      '.claude/agents/a,b.md': '\uFEFF---\r\nname: a\r\ndescription: Use: it\r\n---\r\n',
    });
    const [text, json, github] = await Promise.all(
      ['text', 'json', 'github'].map((format) => lineclear(['lint', '--format', format], { cwd })),
    );
    assert.equal(text.exitCode, 0);
    assert.match(text.stdout, /^\.claude\/agents\/a,b\.md:3:14: warning: .* \[format\]\n\n1 warning\.$/);
    assert.deepEqual(Object.keys(JSON.parse(json.stdout)[0]), [
      'file',
      'line',
      'column',
      'rule',
      'severity',
      'message',
    ]);
    assert.match(github.stdout, /^::warning file=\.claude\/agents\/a%2Cb\.md,line=3,col=14,title=format::The value/);
  });

  it('finds a lost gate since HEAD, --base or the merge base', async () => {
    const repo = makeRepo(files);
    repo.git('switch', '-qc', 'work');
    repo.write({ [REVIEW]: files[REVIEW].replace(/metadata:[^]*\]\n/, '') });
    const lost = [1, `${REVIEW}:1 lost-gate`];
    assert.deepEqual(await lint(repo.root), lost);
    repo.commit();
    assert.deepEqual(await lint(repo.root), [0]);
    assert.deepEqual(await lint(repo.root, '--base', 'main', REVIEW), lost);
    repo.write({ [CONFIG]: `${MINIMAL_CONFIG}base: main` });
    assert.deepEqual(await lint(repo.root), lost);
    repo.write({ '.claude': null });
    assert.equal((await lint(repo.root)).length, 1 + 6);
  });

  it('reads a spec against its base, and says when that is no commit', async () => {
    const repo = makeRepo({ 'a.txt': '' });
    const at = (base) => specText().replace('files:', `base: ${base}\nfiles:`);
    repo.commit({
      'src/new.js': '',
      'old.md': at(repo.first.slice(0, 9)),
      'bad.md': at('0000000').replace('new.js', 'x.js'),
      'now.md': specText(),
    });
    assert.deepEqual(await lint(repo.root), [1, 'bad.md:3 format', 'now.md:4 non-additive']);
  });

  it('names files from the repository for a project in a sub-folder', async () => {
    const inner = Object.entries({ [CONFIG]: MINIMAL_CONFIG, ...files }).map(([path, text]) => [
      `pkg/${path}`,
      text.replace('ci]', 'ci, tests]'),
    ]);
    const repo = makeRepo(Object.fromEntries(inner));
    repo.write({ [`pkg/${REVIEW}`]: files[REVIEW] });
    for (const [cwd, ...args] of [[repo.root], [join(repo.root, 'pkg')], [repo.root, `pkg/${REVIEW}`, 'pkg/.claude']])
      assert.deepEqual(await lint(cwd, ...args), [1, `pkg/${REVIEW}:8 lost-gate`]);
  });

  it('reads paths from the package that it is started in, when there is no config', async () => {
    const { root } = makeRepo({
      'src/a.js': 'other\n',
      'pkg/composer.json': '{}',
      'pkg/src/a.js': 'expiry\n',
      'pkg/docs/plan.md': '`grep -rn expiry src/` → 0 hits\n',
    });
    assert.deepEqual(await lint(join(root, 'pkg/docs'), 'plan.md'), [1, 'pkg/docs/plan.md:1 wrong-receipt']);
    assert.deepEqual(await lint(root, 'pkg/docs/plan.md'), [0]);
  });

  it('checks a plan by name or by folder, with no repository', async () => {
    const root = tempFolder();
    writeFiles(root, {
      'src/a.js': 'one\n',
      'plans/p.md': 'It starts at `src/a.js:1`.\n\nIt ends at `src/a.js:90`.\n',
    });
    assert.deepEqual(await lint(root), [0]);
    for (const path of ['plans/p.md', 'plans'])
      assert.deepEqual(await lint(root, path), [1, 'plans/p.md:3 bad-citation']);
  });

  it('says what it checked in a plan, quotes each sentence, and fails on warnings with --strict', async () => {
    const plans = {
      'empty.md': 'Make it nice.',
      'true.md': 'Nothing calls `sortRows`.',
      'false.md': 'Read on. It is used: `grep -c label a.js` → 9 hits.',
    };
    const { root: cwd } = makeRepo({ 'a.js': 'label();\n', ...plans });
    const [empty, lenient, strict, wrong] = await Promise.all(
      [['empty.md'], ['true.md'], ['true.md', '--strict'], ['false.md']].map((args) =>
        lineclear(['lint', ...args], { cwd }),
      ),
    );
    assert.equal(empty.stdout.trim(), 'empty.md: Nothing was checked: no statement about the code was found.');
    assert.match(lenient.stdout, /true\.md: Statements: 1 confirmed, 0 refuted, 0 not checkable\./);
    assert.deepEqual([lenient.exitCode, strict.exitCode], [0, 1]);
    assert.match(wrong.stdout, /The page says: "It is used: .* 9 hits" \[wrong-receipt\]/);
  });

  it('takes an empty .git folder for no repository', async () => {
    const root = tempFolder();
    writeFiles(root, { 'site/src/a.js': 'one\n', 'site/p.md': '`grep -r one src` → 1 hit\n' });
    mkdirSync(join(root, '.git'));
    assert.deepEqual(await lint(join(root, 'site'), 'p.md'), [0]);
  });

  it('exits 2 with the cause for bad usage', async () => {
    const { root: cwd } = makeRepo({ 'a.txt': '' });
    for (const [args, message] of [
      [['gone.md'], /no file or folder gone.md/],
      [['a.txt'], /not Markdown/],
      [['--base', 'nope'], /`--base nope` is no commit/],
      [['--format', 'xml'], /text, json, github/],
    ]) {
      const { exitCode, stderr } = await lineclear(['lint', ...args], { cwd });
      assert.equal(exitCode, 2);
      assert.match(stderr, message);
    }
  });
});

describe('the lint runner', () => {
  it('turns a rule that throws into a finding, and keeps the others', async () => {
    const code = { list: () => Promise.reject(new Error('disk gone')), read: async () => undefined };
    const problems = await lintPage(
      openPage('s.md', specText({ items: '' }), 'spec'),
      { references: new Map(), code },
      ['format', 'non-additive'],
    );
    assert.deepEqual(
      problems.map(({ rule }) => rule),
      ['non-additive', 'format'],
    );
    assert.match(problems[0].message, /disk gone/);
  });

  it('uses no repository in an untrusted workspace, and still runs the text rules', async () => {
    const { root } = makeRepo({ [CONFIG]: MINIMAL_CONFIG, ...files, [REVIEW]: files[REVIEW].replace(', ci', '') });
    const project = await openProject(root, { trusted: false });
    const { code, before } = await project.contextFor(openPage('s.md', specText(), 'spec'));
    assert.deepEqual([project.location.repository, code, before], [undefined, undefined, undefined]);
    assert.deepEqual(
      (await project.lintAll()).map(({ file, rule }) => [file, rule]),
      [[REVIEW, 'lost-gate']],
    );
  });
});
