// Each stated limit on outside text. `read(n)` gives what the product says of an input of that size.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { lineReader } from '../../server/src/adapters/runtimes/lines';
import { createSecrets } from '../../server/src/adapters/secrets';
import { secretsOf } from '../../server/src/app/session';
import { newSymbolsOf } from '../../server/src/gates/additive/new-symbols';
import { registrationFault } from '../../server/src/gates/additive/registration';
import { readDraft } from '../../server/src/model/docs-page';
import { lostTests } from '../../server/src/gates/tests/reports/lost-tests';
import { readOutput } from '../../server/src/gates/tests/reports/read-output';
import { watchReports } from '../../server/src/gates/tests/reports/report-files';
import { parseConfig } from '../../server/src/model/config';
import { parseRequest } from '../../server/src/model/request';
import { diskTree } from '../../server/src/repo/disk-tree';
import { configWith, MINIMAL_CONFIG, problemsOf, specText, treeOf } from '../support/lint';

const each = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');
const fill = (length, piece) => piece.repeat(Math.ceil(length / piece.length)).slice(0, length);
const said = (findings) => findings.map(({ message }) => message).join('\n');
const PROSE = `${'The table lists each document that has not expired. '.repeat(6)}\n\n`;
const SECRET = 'Zq7FAKEp17jLO5lPEIMPvR5T';

const lint = async (text, files = { 'a.js': 'a\n' }) =>
  said(await problemsOf('plan.md', text, undefined, { code: treeOf(files) }));
const receipt = (command, files) => lint(`\`${command}\` → 0 hits.\n`, files);
const config = (more) => said(parseConfig(MINIMAL_CONFIG + more).flaws);
const draft = (text) => said(readDraft(text).faults);
const output = (text) => readOutput([Buffer.from(text)]);

async function registration(before) {
  const newSymbols = newSymbolsOf([{ path: 'feature.js', isNew: true, code: 'export function feature() {}' }], []);
  return (await registrationFault('a.js', Buffer.from(before), Buffer.from(`${before}feature();\n`), [], newSymbols))
    ?.message;
}

async function inFolder(action) {
  const folder = mkdtempSync(join(tmpdir(), 'lineclear-limits-'));
  try {
    return await action(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Its name, the last size that is taken, what is said past it, and the reading. */
export const LIMITS = [
  ['Characters of a file', 1_000_000, /more than 1000000 char/, (n) => lint(fill(n, PROSE))],
  ['Lines of a file', 50_000, /more than 50000 lines/, (n) => lint('- One.\n'.repeat(n))],
  [
    'Table cells',
    100_000,
    /table cells/,
    (n) => lint(`${`a|b|c|d|e\n-|-|-|-|-\n${'f|g|h|i|j\n'.repeat(3)}\n`.repeat(5000)}${'|'.repeat(n - 100_000)}`),
  ],
  ['Levels of quotes', 32, /32 deep/, (n) => lint(`${'> '.repeat(n)}One.\n`)],
  ['Lines of a table', 8000, /8000 lines/, (n) => lint(`a|b\n-|-\n${'c|d\n'.repeat(n - 2)}`)],
  ['Lines that run on', 500, /run on/, (n) => lint(`- One\n${'two\n'.repeat(n)}\n`)],
  [
    'Characters of front matter',
    32_000,
    /longer than 32000/,
    (n) => lint(specText({ head: fill(n - 4, `blast_radius: additive\n${each(n / 8, (i) => `k${i}: [a]\n`)}`) })),
  ],
  [
    'Characters of a config',
    256_000,
    /256000/,
    (n) => config(fill(n - MINIMAL_CONFIG.length, `source:\n${'  - src\n'.repeat(n / 8)}`)),
  ],
  ['YAML aliases', 100, /100 aliases/, (n) => config(each(n, (i) => `a${i}: &a${i} x\nb${i}: *a${i}\n`))],
  [
    'Expansions of an alias',
    9,
    /expand more/,
    (n) => config(`a: &a [x]\nb: &b [${'*a,'.repeat(9)}]\nc: [${'*b,'.repeat(n)}]\n`),
  ],
  ['Levels of YAML', 32, /32 deep/, (n) => config(`${each(n, (i) => `\n${' '.repeat(i)}a:`)} x\n`)],
  ['Characters of a request', 200_000, /the limit is/, (n) => parseRequest('a', fill(n, 'a@b ')).title],
  ['Receipts on a page', 1000, /over 1000 receipts/, (n) => lint(each(n, (i) => `- \`grep x${i} a.js\` → 0 hits.\n`))],
  ['Characters of a command', 2000, /limit of 2000/, (n) => receipt(`grep ${'x'.repeat(n - 10)} a.js`)],
  ['Words from braces', 500, /500 words/, (n) => receipt(`grep x {a${',a'.repeat(n - 1)}}.js`)],
  [
    'Bytes of a searched file',
    100_000_000,
    /100 MB/,
    (n) =>
      inFolder(async (folder) => {
        writeFileSync(join(folder, 'a.js'), Buffer.alloc(n, PROSE));
        return said(
          await problemsOf('plan.md', '`grep zz a.js` → 0 hits.', undefined, { code: diskTree(folder, false) }),
        );
      }),
  ],
  [
    'Seconds of one search',
    2,
    /time limit/,
    (n) => receipt("grep -E '^(a+)+b' a.js", { 'a.js': `${'a'.repeat(n > 2 ? 60 : 20)} ab\n` }),
  ],
  ['Lines into a pipe', 200_000, /into its pipe/, (n) => receipt('grep a a.js | grep x', { 'a.js': 'a\n'.repeat(n) })],
  ['Characters of a docs page', 100_000, /over 100000/, (n) => draft(fill(n, `${fill(4990, '[a *b* ')}\n\n`))],
  ['Lines of a docs page', 2000, /over 2000 lines/, (n) => draft(fill(n * 4, '- a\n* b\n'))],
  [
    'Characters of its paragraph',
    5000,
    /over 5000/,
    (n) => draft(`${'*'.repeat(2499)}${'a'.repeat(n - 4998)}${'*'.repeat(2499)}`),
  ],
  [
    'Bytes of a registration file',
    1_000_000,
    /over 1 MB/,
    (n) => registration(`${fill(n - 12, 'old(1, [2, 3]);\n').replace(/[^\n]+$/, (cut) => ' '.repeat(cut.length))}\n`),
  ],
  ['Levels of its syntax tree', 1000, /1000 deep/, (n) => registration(`${'!'.repeat(n - 2)}old;\n`)],
  [
    'Bytes of a JUnit file',
    20_000_000,
    /over 20 MB/,
    (n) =>
      inFolder(async (folder) => {
        const written = await watchReports(folder, '*.xml');
        const cases = each(390_000, (i) => `<testcase classname="Feed" name="test_${i}"/>\n`);
        writeFileSync(join(folder, 'a.xml'), `<testsuite>${cases}</testsuite>`.padEnd(n));
        return (await written()).faults.join();
      }),
  ],
  [
    'Names of tests',
    200_000,
    /by count/,
    async (n) => {
      const { runs } = await output(`1..${n}\n${each(n, (i) => `ok ${i + 1} - reads row ${i}\n`)}`);
      return lostTests(runs, runs).byName ? 'by name' : 'by count';
    },
  ],
  ['Runs in an output', 20_000, /too many runs/, async (n) => (await output('1..1\nok 1\n'.repeat(n))).faults.join()],
  [
    "Characters of an agent's event",
    8_000_000,
    /dropped/,
    (n) => {
      let fate = 'dropped';
      const read = lineReader(() => (fate = 'read'));
      for (const chunk of `${'a'.repeat(n)}\n`.match(/[^]{1,65536}/g)) read(Buffer.from(chunk));
      return fate;
    },
  ],
  [
    'Characters of a named secret',
    16_000,
    /shown/,
    (n) =>
      createSecrets({ files: [], env: {} })
        .redact(`token=${fill(n - 1, SECRET)}é`)
        .includes('é')
        ? 'shown'
        : '',
  ],
  [
    'Bytes of a `copy` file',
    1_000_000,
    /shown/,
    (n) =>
      inFolder(async (folder) => {
        const keys = each(n / 30, (i) => `KEY_${i}_SECRET=${(i * 2_654_435_761).toString(36)}${SECRET}\n`);
        writeFileSync(join(folder, '.env'), fill(n, `CRM_KEY=${SECRET}\n${keys}`));
        const secrets = await secretsOf(folder, configWith('copy: [.env]'));
        return secrets.redact(fill(100_000, PROSE) + SECRET).includes(SECRET) ? 'shown' : '';
      }),
  ],
];
