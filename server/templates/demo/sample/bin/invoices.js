import { readFileSync } from 'node:fs';
import { parseInvoices } from '../src/parse.js';
import { reports } from '../src/reports/index.js';

const [name, file, ...rest] = process.argv.slice(2);
try {
  const report = reports.find((candidate) => candidate.name === name);
  if (!report || !file) throw new Error(`Usage: invoices <${reports.map((each) => each.name).join('|')}> <file>`);
  for (const line of report.run(parseInvoices(readFileSync(file, 'utf8')), ...rest)) console.log(line);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
