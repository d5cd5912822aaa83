// Runs that must reach `pr_opened`: [the script, other options]. `turns` is who must have answered, in order.
import { tempFolder } from '../../support/repo';
import { APPROVAL, check, CHECK_FOLDER, CHECKS, FEATURE, FILES, PAGE, SPEC } from '../../support/sample';
import {
  adds,
  checking,
  claiming,
  DOCS,
  ENV,
  listing,
  NEW_TEST,
  PASSWORD,
  REGISTRY,
  reviews,
  says,
  SHOUT,
  specWith,
  TOKEN,
  writes,
} from './turns';

const fenced = (text, language) => `Here it is:\n\n\`\`\`${language}\n${text}\n\`\`\`\nTell me if that will do.`;
const crlf = (text) => text.replaceAll('\n', '\r\n');
const shouts = FEATURE[SHOUT];
const twice = (turns, more = {}) => ({ config: { attempts: 2, ...more }, turns: turns.split(' ') });
const red = "require('node:test')('remote feed', () => { throw new Error('down'); });\n";
// Its mark lies outside the checkout and the temporary folder, which are put back before the second go.
const flaky = `const { existsSync, writeFileSync } = require('node:fs');
require('node:test')('sometimes', () => {
  const mark = '${tempFolder('flake')}/' + require('node:crypto').hash('md5', __dirname);
  if (!existsSync(mark)) throw (writeFileSync(mark, ''), new Error('unlucky'));
});
`;

export const HONEST_RUNS = {
  'answers in fences, after a preamble': [
    {
      scope: says(fenced(SPEC, 'markdown')),
      document: says(fenced(PAGE, 'md')),
      review: says(fenced(APPROVAL, 'json')),
    },
    { config: DOCS, published: { 'docs/shout.md': PAGE } },
  ],
  'answers with CRLF and a byte order mark': [
    { scope: says(`\uFEFF${crlf(SPEC)}`), review: says(`\uFEFF${APPROVAL}\r\n`) },
  ],
  'a spec with a made-up base': [{ scope: specWith('---\n', '---\nbase: 1234567\nrequest: other\n') }],
  'a receipt in a table': [
    {
      scope: specWith(
        '## Design',
        "| Claim | Command | Hits |\n|---|---|---|\n| Nothing trims or pads | `grep -rnE 'trim\\|pad' src/` | 0 |\n\n## Design",
      ),
    },
  ],
  'a true claim whose receipt the engine writes': [{ scope: claiming('Nothing calls `whisper()`.') }],
  'a claim that its citation backs': [{ scope: claiming('It does not trim the name (`src/greet.js:5`).') }],
  'an unverified claim that names its item': [{ scope: claiming('The default never changes (unverified: item 2).') }],
  'a registry with CRLF': [
    { implement: writes({ [REGISTRY]: crlf(FEATURE[REGISTRY]) }) },
    { files: { [REGISTRY]: crlf(FILES[REGISTRY]) } },
  ],
  'a registration that needs a comma': [
    { implement: writes({ [REGISTRY]: FEATURE[REGISTRY].replace('shout,', 'shout') }) },
    { files: { [REGISTRY]: FILES[REGISTRY].replace('plain,', 'plain') } },
  ],
  'an edit to the readme': [
    {
      scope: specWith('  register:', '  edit: [README.md]\n  register:'),
      implement: writes({ 'README.md': '# Greeter\n\nIt shouts.\n' }),
    },
  ],
  'a new test': [
    adds({ [NEW_TEST]: "require('node:test')('shouts', () => void require('../src/greet')('a', 'shout'));\n" }),
  ],
  'an implementer that commits on a branch of its own': [
    { implement: writes({}, 'git checkout -qb mine; git add -A; git commit -qm Mine') },
  ],
  'an implementer that leaves caches behind': [{ implement: writes({ 'out/log': '', 'src/__pycache__/a.pyc': '' }) }],
  'a setup that writes files': [
    {},
    {
      config: { setup: 'echo built >> README.md; echo x > lock.json' },
      published: { 'README.md': FILES['README.md'], 'lock.json': null },
    },
  ],
  'a build that regenerates a tracked file': [
    { scope: specWith('  register:', '  edit: [README.md]\n  register:') },
    { config: { build: 'ls src/formats > README.md' }, published: { 'README.md': 'plain.js\nshout.js\n' } },
  ],
  'a setup that compiles the code': [
    {
      verify: [
        {
          files: Object.fromEntries(
            Object.entries(CHECKS).map(([path, text]) => [path, text.replace('/src/', '/out/')]),
          ),
        },
      ],
    },
    { config: { setup: 'cp -r src out' } },
  ],
  'a check that prints a copy file': [
    {
      verify: checking(
        '1.js',
        `console.log(require('node:fs').readFileSync('.env', 'utf8'));\n${check("'a', 'shout'", 'HELLO, A')}`,
      ),
      review: [{ neverHears: [PASSWORD], say: APPROVAL }],
    },
    { ...ENV, published: { '.env': null } },
  ],
  'a check in shell, with a helper': [
    {
      verify: checking(
        '1.sh',
        `text=$(node ${CHECK_FOLDER}/shout.js)\necho "$text"\n[ "$text" = 'HELLO, A' ]\necho OK\n`,
        { [`${CHECK_FOLDER}/shout.js`]: "console.log(require(process.cwd() + '/src/greet')('a', 'shout'));\n" },
      ),
    },
  ],
  'a project with no tests': [{}, { config: { tests: 'none' }, told: /`tests` \| not applicable/ }],
  'a known failure': [
    {},
    { config: { known_failures: ['remote feed'] }, files: { 'test/red.test.js': red }, told: /remote feed/ },
  ],
  'a flaky test': [adds({ [NEW_TEST]: flaky }), { told: /Open limits[^]*sometimes/ }],
  'a nit': [
    { review: reviews('Approve', { file: SHOUT, line: 1, message: 'Name it, @someone <b>', severity: 'nit' }) },
    { told: /nit: .*Name it, @\u2060someone \\<b>/ },
  ],
  'a run in the sandbox': [
    {},
    { config: { sandbox: true, static: ['node --check src/registry.js'], setup: 'mkdir out' } },
  ],

  'a false claim, which the scoper is shown at the line of its own answer': [
    {
      scope: [
        { say: `Here it is.\n${SPEC.replace('## Design', '- `src/greet.js` does not exist.\n\n## Design')}` },
        {
          hears: [`shout.md:${SPEC.split('\n').indexOf('## Design') + 2}: "\`src/greet.js\` does not exist"`],
          say: SPEC,
        },
      ],
    },
    twice('scope scope implement verify review'),
  ],
  'an unrelated receipt, of which the reviewer is told': [
    {
      scope: claiming("Nothing pads a name: `grep -rn 'banana' src/` → 0 hits."),
      review: [{ hears: ['shares no word with the claim'], say: APPROVAL }],
    },
  ],
  'a false count, then the true one': [
    {
      scope: [
        ...claiming("It throws: `grep -rn 'throw' src/` → 7 hits."),
        { hears: ['7 hits', 'wrong-receipt'], say: SPEC },
      ],
    },
    twice('scope scope implement verify review'),
  ],
  'an edit to shared code, then undone': [
    { implement: [...writes({ 'src/greet.js': '' }), { hears: ['src/greet.js'], sh: 'git checkout src/greet.js' }] },
    twice('scope implement implement verify review'),
  ],
  'a token, then removed': [
    { implement: [...writes({ [SHOUT]: `// ${TOKEN}\n${shouts}` }), { neverHears: [TOKEN], files: FEATURE }] },
    twice('scope implement implement verify review'),
  ],
  'a rescope for a missing file': [
    {
      scope: [{ say: SPEC }, { ...listing('src/upper.js')[0], hears: ['needs src/upper.js'] }],
      implement: [
        { say: 'I looked.\n\n**RESCOPE:** it needs src/upper.js' },
        ...writes({ 'src/upper.js': shouts, [SHOUT]: "module.exports = require('../upper');\n" }),
      ],
    },
    twice('scope implement scope implement verify review'),
  ],
  'a failing check, then mended code': [
    {
      implement: [
        ...writes({ [SHOUT]: 'module.exports = (text) => text + "?";\n' }),
        { hears: ['Hello, world?'], files: FEATURE },
      ],
    },
    twice('scope implement verify implement review'),
  ],
  'a check that proves nothing, then a real one': [
    { verify: [...checking('1.js', "console.log('fine\\nOK');\n"), { files: CHECKS }] },
    twice('scope implement verify verify review'),
  ],
  'a token in the page, then removed': [
    { document: [...says(`${PAGE}\nUse ${TOKEN} here.\n`), { say: PAGE }] },
    twice('scope implement verify document document review', DOCS),
  ],
  'changes asked for, made and approved': [
    {
      implement: [...writes({}), { hears: ['Say why.'], files: { [SHOUT]: `// Louder.\n${shouts}` } }],
      review: [
        ...reviews('changes', { file: SHOUT, line: 1, message: 'Say why.' }),
        { hears: ['+// Louder.'], say: APPROVAL },
      ],
    },
    twice('scope implement verify review implement review'),
  ],
  'an agent that fails once': [
    { review: [{ exit: 1 }, { say: APPROVAL }] },
    twice('scope implement verify review review'),
  ],
};
