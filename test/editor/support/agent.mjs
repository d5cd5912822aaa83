// The demo's scripted agent, with a week's troubles added: an escalation, and a mistake that only a person mends.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const [demo, folder] = process.argv.slice(2);
const { LINECLEAR_STAGE: stage, LINECLEAR_REQUEST: request, LINECLEAR_ATTEMPT: attempt } = process.env;
const ranking = (id, score, votes, additive, ...reasons) => ({ id, score, votes, fit: 'high', additive, reasons });

const ESCALATION = `ESCALATE: The request needs the due date as a day, and the parser keeps it as text (\`src/parse.js:5\`). Changing that is not additive.

1. Parse dates in \`src/parse.js:4\`. Every report then gets them, and you must waive that file.
2. Compare the dates as text, in a new report listed at \`src/reports/index.js:4\`.
3. Only sort the unpaid list by its due date (NOT the request).`;

if (stage === 'triage') {
  const shortlist = [
    ranking('overdue-report', 86, 14, 'likely', 'Asked for most often.', 'One more report, beside the two that exist.'),
    ranking('csv-export', 61, 6, 'likely', 'Accountants want it at the end of each quarter.'),
    ranking('currencies', 34, 9, 'unlikely', 'Every sum would have to change.'),
  ];
  console.log(JSON.stringify({ shortlist }));
} else if (request !== 'overdue-report' && attempt === '1') {
  while (!existsSync(join(folder, 'go-again'))) await sleep(50);
  console.log('ESCALATE: It is in the <b>paid</b> [tier](command:workbench.action.quit), by `src/money.js:1`.');
} else if (request !== 'overdue-report') {
  writeFileSync(join(folder, 'prompt'), readFileSync(0));
  await sleep(600_000);
} else if (stage === 'scope' && attempt === '1') {
  console.error('Read src/parse.js');
  while (!existsSync(join(folder, 'go'))) await sleep(50);
  console.error('Read src/reports/index.js');
  console.log(ESCALATION);
} else if (stage === 'review') {
  const nit = {
    file: 'src/reports/index.js',
    line: 6,
    severity: 'nit',
    message: 'The help lists reports in this order.',
  };
  console.log(JSON.stringify({ verdict: 'approve', findings: [nit] }));
} else {
  // The demo's first spec makes a false claim. Its first check is hollow, which would only make this test longer.
  process.env.LINECLEAR_ATTEMPT = stage === 'scope' && attempt === '2' ? '1' : '2';
  await import(join(demo, 'script/agent.js'));
  const index = 'src/reports/index.js';
  if (stage === 'implement' && !readFileSync(index, 'utf8').includes('reverse'))
    appendFileSync(index, 'reports.reverse();\n');
}
