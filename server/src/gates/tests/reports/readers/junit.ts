import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { copyOfName, Reader } from '../reader';
import { isScriptPath, newResult, type RunnerResult } from '../results';

/** XML is parsed whole, so its size has a limit. */
export const LARGEST_JUNIT = 20_000_000;

interface Element {
  $?: Record<string, string | undefined>;
  testsuites?: Element[];
  testsuite?: Element[];
  testcase?: Element[];
  failure?: unknown;
  error?: unknown;
  skipped?: unknown;
}

const parser = new XMLParser({
  ignoreAttributes: false,
  attributesGroupName: '$',
  attributeNamePrefix: '',
  isArray: (name, _path, _leaf, isAttribute) => !isAttribute && /^test(?:suites?|case)$/.test(name),
  stopNodes: ['*.system-out', '*.system-err', '*.failure', '*.error'],
  // A report's own entities are never expanded.
  processEntities: false,
});
const ENTITIES: Record<string, string> = { quot: '"', apos: "'", lt: '<', gt: '>', amp: '&' };

function readCase({ $: attributes = {}, failure, error, skipped }: Element, run: RunnerResult): void {
  const { classname, name = '', status = '', assertions } = attributes;
  const red = failure !== undefined || error !== undefined || /^fail/.test(status);
  const idle = skipped !== undefined || /^(?:skip|notrun|disabled)/.test(status);
  if (!red && !idle && classname === 'test' && isScriptPath(name)) return void run.silentFiles.push(name);
  // PHPUnit's test without an assertion has shown nothing.
  if (!red && !idle && assertions === '0' && attributes.class !== undefined) return;
  const outcome = red ? 'failed' : idle ? 'skipped' : 'passed';
  const title = [...new Set([classname, name])].filter(Boolean).join(' › ');
  run[outcome]++;
  run.names[outcome].push(title.replace(/&(quot|apos|lt|gt|amp);/g, (_, entity: string) => ENTITIES[entity] ?? ''));
}

function readSuite(suite: Element, run: RunnerResult): void {
  const [failed, faults] = [run.failed, run.faults.length];
  for (const test of suite.testcase ?? []) readCase(test, run);
  for (const inner of [...(suite.testsuites ?? []), ...(suite.testsuite ?? [])]) readSuite(inner, run);
  const { name = '', errors = 0, failures = 0 } = suite.$ ?? {};
  const unexplained = Number(errors) + Number(failures) > 0 && run.failed === failed && run.faults.length === faults;
  if (unexplained || suite.error !== undefined || suite.failure !== undefined) {
    run.faults.push(`The suite \`${name}\` failed outside its tests.`);
  }
}

export function readJunit(xml: string): RunnerResult {
  const run = newResult('JUnit');
  const validity = XMLValidator.validate(xml);
  if (validity !== true) {
    const { line, msg } = validity.err;
    run.faults.push(copyOfName(`The JUnit report is cut short or is not XML (line ${line}): ${msg}`));
    return run;
  }
  let root;
  try {
    root = parser.parse(xml) as Element;
  } catch (error) {
    // The parser refuses more than its validator: a broken DOCTYPE, deep nesting, a name such as `__proto__`.
    run.faults.push(copyOfName(`The JUnit report cannot be read: ${(error as Error).message}`));
    return run;
  }
  readSuite(root, run);
  return run;
}

/** JUnit that a runner prints instead of writing it to a file. */
export class JunitReader extends Reader {
  protected readonly runner = 'JUnit';
  private root = '';
  private xml = '';

  read(_line: string, raw: string): void {
    const line = raw.trimEnd();
    if (!this.run) {
      const opening = /^(?:<\?xml[^>]*>)?<(testsuites?)[ >/]/.exec(line);
      if (!opening) return;
      this.begin();
      this.root = opening[1] ?? '';
      this.release();
    }
    if (this.output.totals.xml > LARGEST_JUNIT) return;
    const empty = this.xml === '' && /^(?:<\?xml[^>]*>)?<[^<>]*\/>$/.test(line);
    this.xml += `${line}\n`;
    this.output.totals.xml += line.length + 1;
    if (!empty && (/^\s/.test(line) || !line.endsWith(`</${this.root}>`))) return;
    this.run = readJunit(this.xml);
    this.release();
    this.finish();
  }

  private release(): void {
    this.output.totals.xml -= this.xml.length;
    this.xml = '';
  }
}
