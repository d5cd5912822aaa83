import { detached, Reader } from '../reader';

const CRASH =
  /^(?:Node\.js v\d+\.\d+\.\d+$| ?Exception during run: | {2}● {2}process\.exit called with |● Validation Error|⎯+ Startup Error|(?:PHP )?(?:Fatal|Parse) error: |An error occurred inside PHPUnit\.$|Error in bootstrap script: |Cannot open file "|Test (?:file|directory) ".*" not found|Error: No test files found|error: could not compile |ImportError while loading conftest |INTERNALERROR> |ERROR: (?:file or directory not found|usage)|Fatal Python error: |Segmentation fault|FATAL ERROR: .*heap)/;
const WRAPPER_FAILURE =
  /^(?:npm (?:ERR!|error) (?:Lifecycle script|Test failed|code ELIFECYCLE|Missing script)|.?ELIFECYCLE|error Command failed with exit code|Script .* returned with error code|make(?:\[\d+\])?: \*\*\* |error: (?:doc)?test failed, to rerun|Jest: .*coverage threshold)/;

/** Signs that a runner died, which stay in the output when its exit code is swallowed. */
export class CrashReader extends Reader {
  protected readonly runner = '';

  read(line: string): void {
    const { ledger } = this;
    const crashed = CRASH.test(line);
    if (!crashed && !WRAPPER_FAILURE.test(line)) return;
    // Tests may log these without end. The first few say enough.
    if (ledger.entries.length > 50 && ledger.entries.slice(-50).every(({ run }) => !run)) return;
    const text = detached(line.trim());
    const fault = text.startsWith('Node.js')
      ? 'Node died of an unhandled error.'
      : `A runner crashed or failed to load: ${text}`;
    ledger.add({ start: ledger.line, ...(crashed ? { fault } : { wrapperFailure: text }) });
  }
}
