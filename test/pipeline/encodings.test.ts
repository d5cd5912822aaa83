import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../../server/src/system/read-text';
import { FEATURE, SPEC } from '../support/sample';
import { AGENT_FILES, scriptedProject } from '../support/scripted';

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const windows1252 = (text) => Buffer.from(text, 'latin1');
const CORRECTION = '---\nsearch: grep -rn console.log src/\n---\nNever log, même en test.\n';
const CONFIG = '.lineclear/config.yml';
const REQUEST = '.lineclear/requests/shout.md';

describe('a file that a person saved in another encoding', () => {
  it('is decoded by its byte order mark, and is otherwise refused with its line', () => {
    const text = 'one\ntwo é \ufffd';
    for (const bytes of [Buffer.from(text), Buffer.from(`\ufeff${text}`), utf16(text), utf16(text).swap16()])
      assert.equal(decodeText(bytes, 'a.md'), text);
    assert.throws(() => decodeText(windows1252('one\ntwo é'), 'a.md'), /a\.md is not UTF-8 text \(line 2\)/);
    for (const bytes of [
      Buffer.from('one', 'utf16le'),
      utf16('one').subarray(0, 5),
      Buffer.from('fffe000061000000', 'hex'),
    ])
      assert.throws(() => decodeText(bytes, 'a.md'), /a\.md is not UTF-8/);
  });

  it('is read as UTF-16: the prompt is whole, and the gate of a correction holds', async () => {
    const logging = { ...FEATURE, 'src/formats/shout.js': `${FEATURE['src/formats/shout.js']}console.log;\n` };
    const hears = ['Crié fort', 'Payé en Pro', 'Écris en français', 'même en test', 'Do the scope stage'];
    const { repo, run, cli } = scriptedProject({
      config: { attempts: 1, tests: 'none' },
      script: { scope: [{ say: SPEC, hears }], implement: [{ files: logging }] },
    });
    repo.commit({
      [CONFIG]: utf16(readFileSync(join(repo.root, CONFIG), 'utf8')),
      [REQUEST]: utf16('# Crié fort\n\nShout.\n'),
      '.lineclear/policy.md': utf16('- Payé en Pro.\n').swap16(),
      '.lineclear/memory/logs.md': utf16(CORRECTION),
      '.claude/agents/scope.md': utf16(AGENT_FILES['.claude/agents/scope.md']),
      'CLAUDE.md': utf16('Écris en français.\n'),
      'docs/old.md': windows1252('Not one of ours: café\n'),
    });
    assert.equal((await cli(['lint'])).exitCode, 0);
    const { status, gate, reason } = await run();
    assert.deepEqual([status, gate], ['blocked', 'memory'], reason);

    repo.write({ '.claude/agents/scope.md': null });
    assert.match((await cli(['lint'])).stdout, /lost-gate/);
  });

  it('is refused by name as Windows-1252, before a run starts', async () => {
    const { repo, cli } = scriptedProject();
    const files = {
      [CONFIG]: `${readFileSync(join(repo.root, CONFIG), 'utf8')}known_failures: [légal]\n`,
      '.lineclear/config.local.yml': 'additive:\n  protect: [docs/légal]\n',
      '.lineclear/memory/logs.md': CORRECTION,
      '.lineclear/policy.md': 'Payé',
      '.claude/agents/scope.md': `${AGENT_FILES['.claude/agents/scope.md']}Écris`,
      [REQUEST]: '# Crié',
      'CLAUDE.md': 'Écris',
    };
    for (const [path, text] of Object.entries(files)) {
      repo.write({ [path]: windows1252(text) });
      const { exitCode, stderr } = await cli(['run', 'shout']);
      assert.equal(exitCode, 2, path);
      assert.ok(stderr.includes(`${path.split('/').at(-1)} is not UTF-8 text`), stderr);
      repo.git('checkout', '.');
      repo.git('clean', '-fdq');
    }
    repo.write(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, windows1252(text)])));
    assert.equal((await cli(['lint'])).stdout.match(/is not UTF-8 text/g)?.length, 5);
  });

  it('stops a run when a correction is a link to nothing', async () => {
    const { repo, cli } = scriptedProject({ files: { '.lineclear/memory/a.md': 'Be brief.' } });
    symlinkSync('../moved.md', join(repo.root, '.lineclear/memory/b.md'));
    assert.match((await cli(['run', 'shout'])).stderr, /b\.md cannot be read: it is a link to a missing file/);
  });

  it('keeps its encoding through `init --upgrade`, or is left as it is', async () => {
    const path = '.claude/agents/scope.md';
    const { repo, cli } = scriptedProject({
      files: { '.lineclear/originals.json': JSON.stringify({ [path]: AGENT_FILES[path] }) },
    });
    const edited = AGENT_FILES[path].replace('---\n', '---\n# café\n');
    repo.write({ [path]: windows1252(edited) });
    assert.match((await cli(['init', '--yes', '--upgrade'])).stderr, /scope\.md is not UTF-8/);
    assert.deepEqual(readFileSync(join(repo.root, path)), windows1252(edited));

    repo.write({ [path]: utf16(edited) });
    await cli(['init', '--yes', '--upgrade']);
    const upgraded = readFileSync(join(repo.root, path), 'utf16le');
    assert.match(upgraded, /^\ufeff---\n# café\n/);
    assert.ok(upgraded.length > edited.length + 1);
  });
});
