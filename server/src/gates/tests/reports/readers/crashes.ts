import { copyOfName, Reader, startsWithAny } from '../reader';

const CRASH = startsWithAny([
  /Node\.js v\d+\.\d+\.\d+$|FATAL ERROR: .*heap|Segmentation fault/, // Node, or any program
  / ?Exception during run: |Error: No test files found/, // mocha
  / {2}● {2}process\.exit called with |● Validation Error/, // jest
  /⎯+ Startup Error/, // vitest
  /Error: No tests found/, // Playwright
  /[•✘ ]*Exiting early before testing is finished\.$/, // uvu
  /error: (?:Type checking failed|Test failed because)/, // deno
  /(?:PHP )?(?:Fatal|Parse) error: /,
  /An error occurred inside PHPUnit\.$|Error in bootstrap script: |Cannot open file "|Test (?:file|directory) ".*" not found/,
  /error: could not compile /, // cargo
  /ImportError while loading conftest |INTERNALERROR> |ERROR: (?:file or directory not found|usage)/, // pytest
  /!+ Interrupted: \d+ errors? during collection|Fatal Python error: /,
]);
const WRAPPER_FAILURE = startsWithAny([
  /npm (?:ERR!|error) (?:Lifecycle script|Test failed|code ELIFECYCLE|Missing script)/,
  /.?(?:ELIFECYCLE|ERR_PNPM_RECURSIVE_(?:RUN_FIRST_)?FAIL)/, // pnpm
  / ?ERROR {2}run failed: /, // turbo
  / ?(?:NX|Lerna \(powered by Nx\)) +Running targets? .* failed$|lerna ERR! /,
  /ERROR: ".*" exited with \d/, // npm-run-all
  /The command failed (?:in|for) workspace/, // Yarn
  /error Command failed with exit code/, // Yarn
  /error: script ".*" exited with code/, // bun
  /Script .* returned with error code/, // Composer
  /make(?:\[\d+\])?: \*\*\* /,
  /error: (?:doc)?test failed, to rerun/, // cargo
  /Jest: .*coverage threshold/,
]);

/** Signs that a runner died, which stay in the output when its exit code is swallowed. */
export class CrashReader extends Reader {
  protected readonly runner = '';

  read(line: string): void {
    const { output } = this;
    const crashed = CRASH.test(line);
    if (!crashed && !WRAPPER_FAILURE.test(line)) return;
    // Tests may log these without end. The first few say enough.
    if (output.entries.length > 50 && output.entries.slice(-50).every(({ run }) => !run)) return;
    const text = copyOfName(line.trim());
    const fault = text.startsWith('Node.js')
      ? 'Node died of an unhandled error.'
      : `A runner crashed or failed to load: ${text}`;
    output.add({ start: output.line, ...(crashed ? { fault } : { wrapperFailure: text }) });
  }
}
