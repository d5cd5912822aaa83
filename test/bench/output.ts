import { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createSecrets } from '../../server/src/adapters/secrets';
import { assessTests } from '../../server/src/gates/tests/reports/assess';
import { readOutput } from '../../server/src/gates/tests/reports/read-output';
import { casesOf } from '../support/runner-cases';

const MEGABYTES = Number(process.env.LINECLEAR_BENCH_MB ?? 100);

const SHAPES = {
  'a log': '2031-01-01T10:00:00Z INFO GET /wp-json/docs/v1/items?page=2 200 in 12 ms, 25 rows from the cache\n',
  'a listing of tests': '    ✔ keeps the key of a document that has passed its date (12ms)\n',
  'a secret on every line': 'GET /v1/items?page=2&api_key=Zq7FAKEk3Lm9Xw2PbT5vRd HTTP/1.1\n',
  'no newline': 'a1B2c3D4e5F6g7H8',
};

function* repeated(text) {
  const chunk = Buffer.from(text.repeat(Math.ceil(65_536 / text.length)));
  for (let sent = 0; sent < MEGABYTES * 1e6; sent += chunk.length) yield chunk;
}

async function rate(work) {
  const start = performance.now();
  await work();
  return `${Math.round(MEGABYTES / ((performance.now() - start) / 1000))} MB/s`;
}

export async function run() {
  const secrets = createSecrets({ files: [Buffer.from('CRM_KEY=Zq7FAKEp17jLO5lPEIMPvR5T')], env: {} });
  for (const name of ['runners', 'runners-exit-zero']) {
    const cases = casesOf(name);
    let right = 0;
    for (const { output, exit, verdict } of cases) {
      const { problems } = assessTests({ report: await readOutput([Buffer.from(output)]), exit });
      if (problems.length > 0 === (verdict === 'block')) right++;
    }
    console.log(`${name}: ${right}/${cases.length} model-labelled verdicts`);
  }
  const texts = casesOf('redaction');
  const right = texts.filter(({ text, secret }) =>
    secret ? !secrets.redact(text).includes(secret) : secrets.redact(text) === text,
  );
  console.log(`redaction: ${right.length}/${texts.length} model-labelled cases`);

  for (const [shape, text] of Object.entries(SHAPES)) {
    const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
    const redacting = await rate(() => pipeline(Readable.from(repeated(text)), secrets.stream(), nowhere));
    const reading = await rate(() => readOutput(repeated(text)));
    console.log(`${MEGABYTES} MB of ${shape}: redacted at ${redacting}, read at ${reading}`);
  }
  console.log(`Peak memory of this process: ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
}
