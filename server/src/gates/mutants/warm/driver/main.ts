// The program dist/warm-runner.cjs. It runs in the sandbox, as: warm-runner.cjs RUNNER PROGRAM ARGUMENTS...
import { statSync, utimesSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { MARK, REQUESTS_FD, type Answer, type Request, type WarmName } from '../protocol';
import { loadJest } from './jest';
import { fromRoot, ROOT, type Load } from './loaded';
import { loadMocha } from './mocha';
import { loadVitest } from './vitest';

const LOADS: Record<WarmName, Load> = { jest: loadJest, mocha: loadMocha, vitest: loadVitest };
const LONGEST_MESSAGE = 400;

// A test may replace any of these.
const [print, exit] = [process.stdout.write.bind(process.stdout), process.exit.bind(process)];

/** Transpilers know a file by its time, so each version gets a later one. */
function write([path, base64]: [string, string]): string {
  const file = resolve(ROOT, path);
  const before = statSync(file).mtimeMs;
  writeFileSync(file, base64, 'base64');
  const seconds = Math.max(statSync(file).mtimeMs, before + 2) / 1000;
  utimesSync(file, seconds, seconds);
  return file;
}

function send({ passes, failures, isFresh }: Answer): void {
  const short = failures.map(({ file, name, title, message }) => ({
    file: file && fromRoot(file),
    name,
    title,
    message: message.slice(0, LONGEST_MESSAGE),
  }));
  print(`\n${MARK}${JSON.stringify({ passes, failures: short, isFresh })}\n`);
}

async function serve([name, program = '', ...args]: string[]): Promise<void> {
  const run = await LOADS[name as WarmName](program, args);
  // Such a call fails its test, and the runner stays loaded.
  process.exit = (code) => {
    throw new Error(`process.exit(${code ?? ''}) was called.`);
  };
  for await (const line of createInterface(new Socket({ fd: REQUESTS_FD, writable: false }))) {
    const request = JSON.parse(line) as Request;
    const written = Object.entries(request.write).map(write);
    send(await run({ ...request, written, files: request.files?.map((file) => resolve(ROOT, file)) }));
  }
  exit(0);
}

serve(process.argv.slice(2)).catch((error: unknown) => {
  console.error(error);
  exit(1);
});
