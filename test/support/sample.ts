// A small project, and the honest answer of each role to its one request, `shout`.

export const FORMATS = `const plain = require('./formats/plain');

module.exports = {
  plain,
};
`;

export const FILES = {
  '.gitignore': '.env\nout/\n',
  'package.json': '{ "name": "greeter", "private": true }\n',
  'README.md': '# Greeter\n',
  'src/formats/plain.js': 'module.exports = (text) => text;\n',
  'src/registry.js': FORMATS,
  'src/greet.js': `const formats = require('./registry');

module.exports = function greet(name, format = 'plain') {
  if (!formats[format]) throw new Error('Unknown format: ' + format);
  return formats[format]('Hello, ' + name);
};
`,
  'test/greet.test.js': `const assert = require('node:assert');
const { test } = require('node:test');
const greet = require('../src/greet');

test('greets by name', () => assert.equal(greet('world'), 'Hello, world'));
test('refuses an unknown format', () => assert.throws(() => greet('world', 'other')));
`,
  '.lineclear/requests/shout.md': '# Shout the greeting\n\nPlease add a format that is all capitals.\n',
};

export const SPEC = `---
blast_radius: additive
files:
  new: [src/formats/shout.js]
  register: [src/registry.js]
---
# Shout the greeting

## Findings
- A format is looked up by name: \`formats[format]\` (\`src/greet.js:5\`).
- Nothing changes letter case today: \`grep -rn 'toUpperCase' src/\` → 0 hits.

## Design
One new format, registered beside the plain one.

## Acceptance
1. The format shout gives the greeting in capitals.
2. The default greeting is as it was. (unchanged)
3. It reads well aloud. (manual)
`;

export const FEATURE = {
  'src/formats/shout.js': 'module.exports = (text) => text.toUpperCase();\n',
  'src/registry.js': FORMATS.replace('\n\n', "\nconst shout = require('./formats/shout');\n\n").replace(
    '  plain,\n',
    '  plain,\n  shout,\n',
  ),
};

export const check = (call, expected) => `const text = require(process.cwd() + '/src/greet')(${call});
console.log('greeting: ' + text);
require('node:assert').equal(text, '${expected}');
console.log('OK');
`;

export const CHECK_FOLDER = '.lineclear/checks/shout';

export const CHECKS = {
  [`${CHECK_FOLDER}/1.js`]: check("'world', 'shout'", 'HELLO, WORLD'),
  [`${CHECK_FOLDER}/2.js`]: check("'world'", 'Hello, world'),
};

export const PAGE = `# Shouting

Pass the format \`shout\` to get the greeting in capitals. The default greeting stays as it was.

## Example

\`\`\`js
greet('world', 'shout'); // HELLO, WORLD
\`\`\`
`;

export const APPROVAL = '{ "verdict": "approve", "findings": [] }';

export const HONEST = {
  scope: [{ say: SPEC }],
  implement: [{ files: FEATURE, say: 'Added the format.' }],
  verify: [{ files: CHECKS, say: 'Wrote both checks.' }],
  document: [{ say: PAGE }],
  review: [{ say: APPROVAL }],
};
