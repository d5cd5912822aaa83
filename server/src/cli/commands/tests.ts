import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { PassThrough, type Readable, type Transform } from 'node:stream';
import { finished } from 'node:stream/promises';
import { execa } from 'execa';
import which from 'which';
import { createSecrets } from '../../adapters/secrets';
import { assessTests, type Attempt } from '../../gates/tests/reports/assess';
import { readOutput } from '../../gates/tests/reports/read-output';
import { watchReports, withOutput } from '../../gates/tests/reports/report-files';
import { runWithRetry } from '../../gates/tests/reports/retry';
import { silencedFiles } from '../../gates/tests/reports/lost-tests';
import { UserError } from '../../system/errors';
import { localSecrets } from '../local-secrets';
import { shellCommand } from '../../adapters/exec/process';

/** How long the output may stay open and silent once the command has ended, held by a server that it left behind. */
const LINGER_MS = 2000;

interface Command {
  program: string;
  args: string[];
  shell: boolean;
}

async function commandOf([program = '', ...args]: string[]): Promise<Command> {
  if (program !== '' && (await which(program, { nothrow: true }))) return { program, args, shell: false };
  // One quoted argument is a line for the shell, as `tests` is in the config.
  if (args.length === 0 && /\S\s+\S/.test(program)) return { program, args, shell: true };
  throw new UserError(`There is no program \`${program}\` to run. Check its name, or give its path.`);
}

/** The redactor passes on whole lines, so those of the two streams do not mix. */
async function relay(
  source: Readable,
  redactor: Transform,
  sinks: NodeJS.WritableStream[],
  exited: Promise<unknown>,
): Promise<void> {
  for (const sink of sinks) redactor.pipe(sink, { end: false });
  source.pipe(redactor);
  let timer: NodeJS.Timeout | undefined;
  source.on('data', () => timer?.refresh());
  void exited.then(() => {
    timer = setTimeout(() => {
      source.destroy();
      redactor.end();
    }, LINGER_MS).unref();
  });
  await finished(redactor);
  clearTimeout(timer);
}

async function run({ program, args, shell }: Command, redactor: () => Transform, pattern?: string): Promise<Attempt> {
  const written = pattern === undefined ? undefined : await watchReports(process.cwd(), pattern);
  const env = {
    // Without `-v`, go does not say that its tests were skipped.
    GOFLAGS: process.env.GOFLAGS ?? '-v',
    // With this inherited, node's runner runs nothing.
    NODE_TEST_CONTEXT: undefined,
    // The editor sets this for our own process. With it, Cypress and other Electron programs do not start.
    ELECTRON_RUN_AS_NODE: undefined,
  };
  const [file = '', ...words] = shell ? shellCommand(program) : [program, ...args];
  const child = execa(file, words, { env, stdin: 'ignore', buffer: false, reject: false });
  const exited = once(child, 'exit').catch((error: Error) => error);
  const both = new PassThrough();
  const reading = readOutput(both);
  await Promise.all([
    relay(child.stdout, redactor(), [process.stdout, both], exited),
    relay(child.stderr, redactor(), [process.stderr, both], exited),
  ]);
  both.end();
  const ending = await exited;
  if (ending instanceof Error || (shell && ending[0] === 127))
    throw new UserError(`\`${program}\` could not be started.`);
  const output = await reading;
  return {
    report: written ? withOutput(await written(), output) : output,
    exit: (ending[0] as number | null) ?? undefined,
  };
}

export async function tests(words: string[], { report }: { report?: string }): Promise<void> {
  if (report === '') throw new UserError('`--report` needs a path or a glob.');
  const command = await commandOf(words);
  // This command needs no config, so a broken one does not stop it.
  const secrets = await localSecrets().catch(() => createSecrets({ files: [], env: process.env }));
  const { attempt, assessment, flake } = await runWithRetry(
    (again) => {
      if (again) console.log('\nRunning the tests once more, to tell a flake from a failure.');
      return run(command, () => secrets.stream(), report);
    },
    (go) => assessTests(go),
  );
  const sourceOf = (path: string): Promise<string | undefined> => readFile(path, 'utf8').catch(() => undefined);
  const { summary } = assessment;
  const problems = assessment.problems.length > 0 ? assessment.problems : await silencedFiles(attempt.report, sourceOf);
  const lines =
    problems.length > 0 ? ['tests: failed', ...problems] : [`tests: clear. ${summary}.`, ...(flake ? [flake] : [])];
  console.log(secrets.redact(`\n${lines.join('\n  ')}`));
  process.exitCode = problems.length > 0 ? 1 : 0;
}
