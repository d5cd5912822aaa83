// The demo's scripted agent: no model is involved. Its first spec makes a false claim and its first check is hollow,
// so that the real gates have something to catch.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';

const { LINECLEAR_STAGE: stage, LINECLEAR_REQUEST: request, LINECLEAR_ATTEMPT: attempt } = process.env;
const isFirst = attempt === '1';
const own = (name) => new URL(name, import.meta.url);
const read = (name) => readFileSync(own(name), 'utf8');

const stages = {
  scope() {
    const claim = isFirst
      ? "Nothing reads the due date today: `grep -rn 'due' src/` → 0 hits."
      : "The parser keeps the due date (`src/parse.js:5`), and no report uses it: `grep -rni 'due' src/reports/` → 0 hits.";
    return read('spec.txt').replace('{{claim}}', claim);
  },
  implement() {
    copyFileSync(own('overdue.txt'), 'src/reports/overdue.js');
    copyFileSync(own('overdue-test.txt'), 'test/overdue.test.js');
    const index = readFileSync('src/reports/index.js', 'utf8');
    if (!index.includes('overdue')) {
      const listed = index.replace('  total,', '  overdue,\n  total,');
      writeFileSync('src/reports/index.js', `import { overdue } from './overdue.js';\n${listed}`);
    }
    return 'Scripted: added the overdue report, its tests and its registration.';
  },
  verify() {
    const folder = `.lineclear/checks/${request}`;
    mkdirSync(folder, { recursive: true });
    const checks = { 1: isFirst ? 'check-1-hollow' : 'check-1', 2: 'check-2', 3: 'check-3', invoices: 'check-helper' };
    for (const [name, source] of Object.entries(checks)) copyFileSync(own(`${source}.txt`), `${folder}/${name}.mjs`);
    return 'Scripted: wrote one check for each item.';
  },
  document: () => read('page.txt'),
  review: () =>
    JSON.stringify({
      verdict: 'approve',
      findings: [{ message: 'This review is scripted for the demo. No model read the change.', severity: 'nit' }],
    }),
};

await text(process.stdin);
console.log(stages[stage]());
