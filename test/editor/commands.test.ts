// What the command line does for the editor, without the editor.
import assert from 'node:assert/strict';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { OWN_PROCESS } from '../../client/src/environment';
import { RunStore } from '../../client/src/store';
import { PALETTE_TITLES } from '../../server/src/system/command-names';
import { rowsOf, succeeds } from '../board/support';
import { lineclear } from '../support/cli';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';
import { scriptedProject } from '../support/scripted';
import { ROOT } from './support/profile';

const ESCALATES = { script: { scope: [{ say: 'ESCALATE: Which greeting?' }] }, config: { tests: 'none' } };

describe('a message that names a command', () => {
  it('names it as the palette does when the editor asks, and as it is typed in a terminal', async () => {
    const cwd = makeRepo({ 'README.md': '' }).root;
    const said = async (env) => (await lineclear(['doctor'], { cwd, env })).stdout;
    assert.match(await said({}), /Run `lineclear init` to write one[^]*Then run `lineclear doctor` again/);
    const inEditor = await said(OWN_PROCESS);
    assert.match(
      inEditor,
      /Run "Lineclear: Set Up Pipeline" to write one[^]*"Lineclear: Check Set-Up \(Doctor\)" again/,
    );
    assert.doesNotMatch(inEditor, /lineclear [a-z]/);
  });

  it('names only commands that the palette has', () => {
    const { commands } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).contributes;
    const isMissing = (wanted) => !commands.some(({ title }) => title === wanted);
    assert.deepEqual(Object.values(PALETTE_TITLES).filter(isMissing), []);
  });
});

describe('ELECTRON_RUN_AS_NODE', () => {
  it("reaches neither the project's tests, nor an agent, nor what git starts", async () => {
    const seen = tempFolder();
    const note = (name) => `echo "[$ELECTRON_RUN_AS_NODE]" >> ${seen}/${name}`;
    const project = scriptedProject({
      script: { scope: [{ sh: note('agent'), say: 'ESCALATE: Which greeting?' }] },
      config: { tests: `${note('suite')}; node --test` },
    });
    writeFiles(seen, { 'bin/git': `#!/bin/sh\n${note('git')}\nexec ${which.sync('git')} "$@"\n` });
    chmodSync(join(seen, 'bin/git'), 0o755);
    const env = { ...OWN_PROCESS, PATH: `${seen}/bin:${process.env.PATH}` };
    assert.equal((await project.run({ env })).status, 'escalated');
    await project.cli(['tests', '--', note('judged')], { env });
    for (const name of ['agent', 'suite', 'git', 'judged'])
      assert.match(readFileSync(join(seen, name), 'utf8'), /^(\[\]\n)+$/, name);
  });
});

describe('set-up', () => {
  it('refuses a source folder that does not exist, and writes nothing', async () => {
    const cwd = makeRepo({ 'src/index.js': '' }).root;
    const { exitCode, stderr } = await lineclear(['init', '--yes', '--answers={"source":["scr"]}'], { cwd });
    assert.match(stderr, /The source folder "scr" does not exist/);
    assert.deepEqual([exitCode, existsSync(join(cwd, '.lineclear'))], [2, false]);
  });
});

describe("discarding a request's runs, with a scripted agent", () => {
  it('opens the request again with its latest run, and brings no older one back', async () => {
    const project = scriptedProject(ESCALATES);
    const [first] = [await project.run(), await project.run(), await project.run()];
    const standing = async () => {
      const { state, run, reason } = (await rowsOf(project)).shout;
      return [state, run, reason !== null];
    };

    await succeeds(project, 'discard', 'shout-2');
    assert.deepEqual(await standing(), ['blocked', 'shout-3', true]);
    assert.match(await succeeds(project, 'discard', 'shout-3'), /The request shout is open again/);
    assert.deepEqual(await standing(), ['open', null, false]);
    const store = new RunStore();
    await store.sync([first.record]);
    assert.equal(store.isSuperseded(first.record), true);

    assert.equal((await project.json(['resume', 'shout-1', '--answer', 'The first.'])).status, 'escalated');
    assert.equal(store.isSuperseded(first.record), false);
    assert.deepEqual(await standing(), ['blocked', 'shout-1', true]);
    await succeeds(project, 'discard', 'shout-1');
    await succeeds(project, 'pick', 'shout');
    assert.deepEqual(await standing(), ['queued', null, false]);
  });
});
