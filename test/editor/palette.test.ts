import assert from 'node:assert/strict';
import { createProgram } from '../../server/src/cli/program';
import { read } from '../docs/pages';

describe('the palette', () => {
  it('has every command of the command line, or its page says why not', () => {
    const [, section] = /\n## Commands\n([^]*?)\n## /.exec(read('docs/editor.md'));
    const namesIn = (parent, before = '') =>
      parent
        .createHelp()
        .visibleCommands(parent)
        .filter((command) => command.name() !== 'help')
        .flatMap((command) =>
          command.commands.length > 0 ? namesIn(command, `${command.name()} `) : before + command.name(),
        );
    const names = namesIn(createProgram());
    assert.ok(names.includes('site notify'));
    assert.deepEqual(
      names.filter((name) => !new RegExp(`\`${name}[ \`]`).test(section)),
      [],
    );
  });
});
