import assert from 'node:assert/strict';
import { shell } from '../../server/src/languages/shell';

/** `«…»` is what staging adds. */
const SCRIPTS = {
  'before a comment, and on a line of several commands': 'a; ! grep x f« || false» # never\n',
  'in a function and a loop': 'f() {\n  ! a« || false»\n}\nfor x in 1; do [ a ] && [ b ]« || false»; done\n',
  'after the last of several lines': '! a \\\n  | b« || false»\n',
  'after a redirection': '! grep x f >/dev/null« || false»\n',
  'nowhere in a string or a here-document': "a '\n! b\n'\ncat <<END\n! c\nEND\n! cat <<END\nd\nEND\n",
  'nowhere after a command under a condition': '[ a ] && echo b\n',
};

describe('a shell check gets its ignored assertions made fatal', () => {
  for (const [name, marked] of Object.entries(SCRIPTS))
    it(name, async () => {
      const [{ text }] = await shell.checks.stage([{ path: '1.sh', text: marked.replace(/«.*?»/g, '') }]);
      assert.equal(text, marked.replace(/[«»]/g, ''));
    });
});
