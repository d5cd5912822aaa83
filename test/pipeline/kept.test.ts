import assert from 'node:assert/strict';
import { readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '../support/repo';
import { FEATURE } from '../support/sample';
import { scriptedProject } from '../support/scripted';
import { subjectOf } from '../support/subject';

const MAKES_OUT = 'mkdir out && cp -r src out/';

/** The labels of the `setup`, `static` and `tests` commands that a run started. */
const commandsOf = (record) =>
  readdirSync(join(record, 'evidence')).flatMap((name) => /^\d+-((setup|static|tests).*)\.log$/.exec(name)?.[1] ?? []);

function projectWithBranch(config, files = {}) {
  const project = scriptedProject({ config, files });
  project.repo.git('checkout', '-q', '-b', 'change');
  project.repo.commit(FEATURE);
  const prove = async (status = 'clear') => {
    const result = await project.json(['prove']);
    assert.equal(result.status, status, result.reason);
    return commandsOf(result.record);
  };
  const entries = (kind) => {
    const shelf = join(project.home, 'kept', readdirSync(join(project.home, 'kept'))[0], kind);
    return readdirSync(shelf).map((name) => join(shelf, name));
  };
  return { ...project, prove, entries };
}

async function output(checkout, command) {
  const { exit, tail } = await checkout.run({ command, label: 'look', purpose: 'test' });
  assert.equal(exit, 0, tail);
  return tail.trim();
}

describe('what is kept of the base', () => {
  it("spares a second run the base's setup, static and tests, and gives the agents the kept setup", async () => {
    const script = { scope: [{ sh: 'test -f out/src/greet.js', say: 'Not a spec.' }] };
    const project = scriptedProject({ config: { setup: MAKES_OUT, static: ['true'], attempts: 1 }, script });
    const first = await project.run();
    assert.equal(first.gate, 'spec', first.reason);
    assert.deepEqual(commandsOf(first.record), ['setup-base', 'static-1-base', 'tests-base']);
    project.setScript({});
    const second = await project.run();
    assert.equal(second.status, 'pr_opened', second.reason);
    const commands = commandsOf(second.record);
    assert.deepEqual(
      commands.filter((label) => /^setup|-base$/.test(label)),
      ['setup-head'],
    );
  });

  it('serves two proofs at once, and is made anew once it is old or damaged', async () => {
    const { prove, entries } = projectWithBranch({ setup: MAKES_OUT });
    await Promise.all([prove(), prove()]);
    assert.deepEqual(await prove(), ['setup-head', 'tests-head']);
    for (const entry of entries('results')) renameSync(entry, entry.replace(/-\d{13}-(?=\d+-\w+$)/, '-1000-'));
    for (const entry of entries('setups')) rmSync(join(entry, 'entry.json'));
    assert.deepEqual(await prove(), ['setup-base', 'setup-head', 'tests-head', 'tests-base']);
    assert.deepEqual([entries('setups').length, entries('results').length], [1, 1]);
  });

  it('holds no result of a flaky base', async () => {
    const mark = join(tempFolder('flake'), 'seen');
    const tests = `test -f src/formats/shout.js || ! mkdir ${mark} && node --test`;
    const { prove } = projectWithBranch({ tests });
    assert.deepEqual(await prove(), ['tests-head', 'tests-base', 'tests-base-again']);
    assert.deepEqual(await prove(), ['tests-head', 'tests-base']);
    assert.deepEqual(await prove(), ['tests-head']);
  });

  it("holds nothing that the change's setup wrote, and gives that setup the base's downloads", async () => {
    const setup = 'ls src/formats >> "$XDG_CACHE_HOME/seen" && cp "$XDG_CACHE_HOME/seen" .env';
    const tests = 'echo "# seen:" $(cat .env) / $(cat "$XDG_CACHE_HOME/seen"); node --test';
    const project = projectWithBranch({ setup, tests, sandbox: true });
    for (const base of ['# seen: plain.js / plain.js', undefined]) {
      const { record } = await project.json(['prove']);
      const seenBy = (label) => {
        const name = readdirSync(join(record, 'evidence')).find((file) => file.endsWith(`-${label}.log`));
        return name && readFileSync(join(record, 'evidence', name), 'utf8').split('\n')[0];
      };
      assert.equal(seenBy('tests-head'), '# seen: plain.js plain.js shout.js / plain.js plain.js shout.js');
      assert.equal(seenBy('tests-base'), base);
    }
  });
});

describe('a prefilled checkout', () => {
  it('holds the commit that is opened, by its own attributes', async () => {
    const base = { 'a.txt': 'a\n', 'old/b.txt': '' };
    for (const [attributes, bytes] of [
      ['', '2'],
      ['*.txt eol=crlf\n', '3'],
    ]) {
      const head = { 'old/b.txt': null, 'c.txt': '', ...(attributes && { '.gitattributes': attributes }) };
      const subject = await subjectOf({ base, head });
      subject.checkouts.prefill('head');
      const checkout = await subject.checkouts.open('head', subject.head.commit);
      assert.equal(await output(checkout, 'echo * $(wc -c < a.txt)'), `a.txt c.txt ${bytes}`);
    }
  });
});

describe('a copied folder of packages', () => {
  it('gives the redactor its settings, and none of its code', async () => {
    const [setting, constant] = ['kq83Hs0vLp2mZx7TnB4w', 'Yt6rEw9Qa1sDf3gHj5kL'];
    const untracked = {
      'node_modules/.env': `API_KEY=${setting}\n`,
      'node_modules/a/index.js': `const secret = '${constant}';\n`,
    };
    const { secrets } = await subjectOf({ base: { a: '' }, untracked, config: 'copy: [node_modules]' });
    assert.equal(secrets.redactKnown(`${setting} ${constant}`), `[REDACTED] ${constant}`);
  });
});

describe('a large folder', () => {
  it('that is copied keeps its own links, and gets the files of those that lead out', async () => {
    const many = Array.from({ length: 600 }, (_, at) => [`node_modules/-a/${at}`, '']);
    const untracked = { ...Object.fromEntries(many), 'outside/b': 'b\n' };
    const subject = await subjectOf({ base: { a: '' }, untracked, config: 'copy: [node_modules]' });
    symlinkSync('-a', join(subject.repo.root, 'node_modules/in'));
    symlinkSync('../outside', join(subject.repo.root, 'node_modules/out'));
    for (const slot of ['head', 'base']) {
      const checkout = await subject.checkouts.open(slot, subject.base.commit);
      const seen = await output(checkout, 'cd node_modules; echo $(readlink in) $(ls in/ | wc -l) $(cat out/b)');
      assert.equal(seen, '-a 600 b', slot);
    }
  });

  it('that `setup` made names the checkout that it is copied to, and is put back', async () => {
    const config = 'setup: mkdir -p out/in && cd out/in && touch {1..600} && pwd > 1 && ln -s "$PWD/2" link';
    const subject = await subjectOf({ base: { a: '' }, config });
    await subject.checkouts.open('base', subject.base.commit);
    const head = await subject.checkouts.open('head', subject.base.commit);
    for (const go of ['first', 'after a reset']) {
      const seen = await output(head, 'cd out/in; echo $(cat 1 3) $(readlink link) $(ls | wc -l); echo x > 3; rm 4');
      assert.equal(seen, `${head.folder}/out/in ${head.folder}/out/in/2 601`, go);
      await head.reset();
    }
  });
});

describe('a kept setup', () => {
  const setupsOf = (subject) => commandsOf(subject.capturePath('')).filter((label) => label.startsWith('setup'));

  it('that only installs serves a change of the source, and not one of the manifest', async () => {
    const base = { 'package.json': '{ "name": "a" }\n', 'a.js': '1\n' };
    const config = 'setup: npm install --offline --no-audit';
    const subject = await subjectOf({ base, head: { 'a.js': '2\n' }, config });
    const head = await subject.checkouts.open('head', subject.head.commit);
    assert.equal(await output(head, 'cat a.js; ls package-lock.json; git status -s a.js'), '2\npackage-lock.json');
    assert.equal(await output(await subject.checkouts.open('base', subject.base.commit), 'cat a.js'), '1');
    assert.equal(setupsOf(subject).length, 1);
    const renamed = await subject.store.amend(subject.head.commit, new Map([['package.json', '{ "name": "b" }\n']]));
    assert.match(await output(await subject.checkouts.open('head', renamed), 'cat package-lock.json'), /"b"/);
  });

  it('names the checkout that it is copied to, and keeps its edits of tracked files', async () => {
    const config =
      'setup: mkdir out && pwd > out/root && ln -s "$PWD/a.txt" out/link && echo more >> a.txt && rm b.txt';
    const subject = await subjectOf({ base: { 'a.txt': 'a\n', 'b.txt': '' }, config });
    await subject.checkouts.open('base', subject.base.commit);
    const head = await subject.checkouts.open('head', subject.base.commit);
    for (const go of ['first', 'after a reset']) {
      assert.deepEqual(await head.modified(), [], go);
      const seen = await output(head, 'cat out/root out/link; readlink out/link; ls; rm -r out a.txt');
      assert.deepEqual(seen.split('\n'), [head.folder, 'a', 'more', `${head.folder}/a.txt`, 'a.txt', 'out'], go);
      await head.reset();
    }
    assert.deepEqual(setupsOf(subject), ['setup-base']);
  });

  it('is made again where a binary file names its checkout, or another run has removed it', async () => {
    const subject = await subjectOf({ base: { 'a.txt': '' }, config: `setup: printf '%s\\0' "$PWD" > program` });
    await subject.checkouts.open('base', subject.base.commit);
    const head = await subject.checkouts.open('head', subject.base.commit);
    assert.equal(await output(head, "tr -d '\\0' < program; rm program"), head.folder);
    await subject.baseResults.forget();
    await head.reset();
    assert.equal(await output(head, "tr -d '\\0' < program"), head.folder);
    assert.deepEqual(setupsOf(subject), ['setup-base', 'setup-head', 'setup-head']);
  });
});
