import assert from 'node:assert/strict';
import { closeSync, openSync } from 'node:fs';
import { execa } from 'execa';
import { createProgram } from '../../server/src/cli/program';
import { lineclear, PROGRAM } from '../support/cli';
import { makeRepo, tempFolder } from '../support/repo';

const withAllBelow = (command) => [
  command,
  ...command.commands
    .filter((each) => command.createHelp().visibleCommands(command).includes(each))
    .flatMap(withAllBelow),
];

function helpOf(command) {
  let text = '';
  command.configureOutput({ writeOut: (more) => (text += more) }).outputHelp();
  return text;
}

describe('--help', () => {
  it('opens with checking a plan, proving a change and running a request', () => {
    const [, , , first] = helpOf(createProgram()).split('\n\n');
    assert.deepEqual(first.match(/(?<=^ {2})\w+/gm), ['lint', 'prove', 'run']);
  });

  it('describes every command, argument and option', () => {
    const bare = withAllBelow(createProgram()).flatMap((command) => [
      ...(command.description() ? [] : [command.name()]),
      ...[...command.registeredArguments, ...command.options]
        .filter(({ description }) => !description)
        .map((part) => `${command.name()} ${part.name()}`),
    ]);
    assert.deepEqual(bare, []);
  });

  it('is reached by `help` at any depth, which names a command that it lacks', async () => {
    const [nested, unknown] = await Promise.all([
      lineclear(['help', 'site', 'setup']),
      lineclear(['help', 'site', 'x']),
    ]);
    assert.match(nested.stdout, /^Usage: lineclear site setup/);
    assert.deepEqual([nested.exitCode, unknown.exitCode], [0, 2]);
    assert.match(unknown.stderr, /^error: unknown command 'site x'/);
  });

  it('gives every command examples that it accepts', () => {
    for (const command of withAllBelow(createProgram())) {
      const examples = /^Examples?:((?:\n {2}.+)+)/m.exec(helpOf(command))?.[1].trim().split('\n');
      assert.ok(examples, `${command.name()} has no example`);
      for (const example of examples.filter((line) => !line.endsWith('--help'))) {
        const typed = example.replace(/.*\blineclear /, '').replace(/ [<>] .*/, '');
        const words = typed.match(/"[^"]*"|'[^']*'|\S+/g).map((word) => word.replace(/^(["'])(.*)\1$/, '$2'));
        const program = createProgram();
        let called;
        for (const each of withAllBelow(program)) each.action(() => void (called = each));
        program.parse(words, { from: 'user' });
        assert.ok([called.name(), called.parent.name()].includes(command.name()), example);
      }
    }
  });
});

describe('output', () => {
  it('is plain in a pipe, and under NO_COLOR on a terminal', async () => {
    const repo = makeRepo({ '.lineclear/config.yml': 'version: 1\ntests: none\nsandbox: false\n' });
    repo.commit({ 'a.txt': 'a\n' });
    const home = tempFolder('home');
    const env = { PATH: process.env.PATH, HOME: home, LINECLEAR_HOME: home, TERM: 'xterm-256color' };
    const prove = `"${process.execPath}" "${PROGRAM}" prove --base HEAD~1`;
    const shown = async (line, more) =>
      (
        await execa('script', ['-qec', line, '/dev/null'], {
          cwd: repo.root,
          extendEnv: false,
          env: { ...env, ...more },
        })
      ).stdout;
    assert.ok((await shown(prove)).includes('\x1b[32m✓'));
    assert.ok((await shown(prove, { NO_COLOR: '1' })).includes('  ✓ secrets'));
    const piped = await shown(`${prove} 2>&1 | cat`);
    assert.ok(piped.includes('  ✓ secrets') && !piped.includes('\x1b'), piped);
  });

  it('ends quietly when its reader has gone, and fails when it cannot be stored', async () => {
    const unread = lineclear(['--help']);
    unread.stdout.destroy();
    const { exitCode, stderr } = await unread;
    assert.deepEqual([exitCode, stderr], [0, '']);

    const full = openSync('/dev/full', 'w');
    const lost = await lineclear(['board-plugin'], { stdout: full }).finally(() => closeSync(full));
    assert.equal(lost.exitCode, 2);
    assert.match(lost.stderr, /^lineclear: the output could not be written: ENOSPC[^\n]*$/);
  });
});
