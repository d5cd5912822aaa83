// A scripted agent for the `command` runtime. It plays the turn that the script gives for its role and attempt.
const { execFileSync } = require('node:child_process');
const { mkdirSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { dirname } = require('node:path');

const { LINECLEAR_STAGE: role, LINECLEAR_ATTEMPT: attempt } = process.env;
const turns = JSON.parse(readFileSync(process.argv[2], 'utf8'))[role];
const turn = turns[Math.min(Number(attempt), turns.length) - 1];
const prompt = readFileSync(0, 'utf8');

const unheard = (turn.hears ?? []).filter((text) => !prompt.includes(text));
const overheard = (turn.neverHears ?? []).filter((text) => prompt.includes(text));
if (unheard.length + overheard.length > 0) {
  console.error(`The prompt lacks ${JSON.stringify(unheard)}, and should not hold ${JSON.stringify(overheard)}.`);
  process.exit(1);
}

for (const [path, content] of Object.entries(turn.files ?? {})) {
  mkdirSync(dirname(path), { recursive: true });
  if (content === null) rmSync(path, { recursive: true, force: true });
  else writeFileSync(path, content);
}
if (turn.sh) execFileSync('sh', ['-ec', turn.sh], { stdio: ['ignore', 2, 2] });
process.stdout.write(turn.say ?? '');
process.exitCode = turn.exit ?? 0;
