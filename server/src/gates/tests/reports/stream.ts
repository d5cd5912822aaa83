import { stripVTControlCharacters } from 'node:util';
import { copyOfName, OutputState, type Entry, type Reader, type Totals } from './reader';
import { READERS } from './readers';
import { prefixOf, saysFailed, toolLineOf, type ToolLine } from './workspace-lines';

/** No runner's own line is longer, but for XML. The middle of a longer one is dropped. */
const LONGEST_LINE = 1000;
const MOST_STREAMS = 2000;
/** As in turbo, which runs concurrently, which runs npm-run-all. */
const DEEPEST = 3;

const REPLAYED =
  'Some tests did not run: their output was replayed from a cache. Give turbo `--force`, or nx and lerna `--skip-nx-cache`.';
const STOPPED =
  'A package failed outside its tests, or never ran. Have the command go on after a failure: `--no-bail` for pnpm and lerna, `--continue` for turbo.';

const hasRun = (entries: readonly Entry[]): boolean => entries.some(({ run }) => run);
const failingRuns = (entries: readonly Entry[]): number => entries.filter(({ run }) => run?.failed).length;

/** A line without its first so many visible characters. Some readers need the control codes of the rest. */
function after(raw: string, visible: number): string {
  let at = 0;
  for (let left = visible; left > 0; left--, at++)
    while (raw[at] === '\x1b') at += 1 + (/^\[[\d;?]*[A-Za-z]/.exec(raw.slice(at + 1, at + 40))?.[0].length ?? 0);
  return raw.slice(at);
}

/** The lines of one command. Those that a workspace tool has labelled go to a stream of their own for each label. */
export class Stream extends OutputState {
  private readonly own: Reader[] = READERS.map((Kind) => new Kind(this));
  private readonly inner = new Map<string, Stream>();
  /** Whether a tool is known to have labelled these lines. Otherwise they may be a test's log. */
  private isAnnounced = false;
  private isReplay = false;
  private lastLine = '';
  private unsuccessful = 0;
  private readonly depth: number;

  constructor(
    totals: Totals,
    private readonly outer?: Stream,
  ) {
    super(totals);
    this.depth = outer ? outer.depth + 1 : 0;
    this.readers.push({ forgetAfter: (line) => this.inner.forEach((stream) => stream.enclose(line)) });
  }

  read(raw: string): void {
    const cut = raw.length > LONGEST_LINE ? raw.slice(0, LONGEST_LINE - 200) + raw.slice(-200) : raw;
    const text = (cut.includes('\x1b') ? stripVTControlCharacters(cut) : cut).trimEnd();
    const prefix = this.depth < DEEPEST ? prefixOf(text, this.inner) : undefined;
    const stream = prefix && this.streamFor(prefix.label);
    if (stream) stream.read(after(raw, prefix.end));
    // What looks like a label may be a runner's own words, or a log before them.
    if (stream && (stream.isAnnounced || (!this.hasBegun && stream.hasRunner))) return;

    // A terminal would show only what follows the last carriage return.
    const line = text.slice(text.lastIndexOf('\r') + 1);
    if (line !== '') this.lastLine = line;
    const toolLine = toolLineOf(line);
    if (toolLine) this.follow(toolLine);
    for (const reader of this.own) reader.read(line, raw);
  }

  override add(entry: Entry): void {
    const { run } = entry;
    if (run && this.isFromCache) {
      run.faults.push(REPLAYED);
      run.passed = 0;
      run.names.passed = [];
    }
    super.add(entry);
  }

  private get hasBegun(): boolean {
    return this.own.some(({ hasBegun }) => hasBegun);
  }

  private get hasRunner(): boolean {
    return this.hasBegun || hasRun(this.entries) || [...this.inner.values()].some(({ hasRunner }) => hasRunner);
  }

  /** What a replayed task labelled was replayed too. A task that was announced beside it was not. */
  private get isFromCache(): boolean {
    return this.isReplay || (!this.isAnnounced && this.outer?.isFromCache === true);
  }

  /** All that it and its inner streams have found. */
  end(): Entry[] {
    for (const reader of this.own) reader.abandon();
    const inner = [...this.inner].flatMap(([label, stream]) => stream.endAs(label));
    const isLog = hasRun(this.entries) && !hasRun(inner) && ![...this.inner.values()].some((one) => one.isAnnounced);
    const entries = isLog ? this.entries : [...this.entries, ...inner];
    return this.unsuccessful > failingRuns(entries) ? [...entries, { start: 0, unexplained: STOPPED }] : entries;
  }

  private endAs(label: string): Entry[] {
    const name = `\`${label.replace(/^\[| *(?:\]:?|[:|])$/g, '')}\``;
    const entries = this.end().map((entry) => (entry.fault ? { ...entry, fault: `${name}: ${entry.fault}` } : entry));
    const hasFailed = saysFailed(this.lastLine) || entries.some((entry) => entry.wrapperFailure);
    if (!hasFailed || failingRuns(entries) > 0) return entries;
    return [...entries, { start: 0, unexplained: `${name} failed outside its tests.` }];
  }

  private follow({ announces, isReplay, hasStopped, unsuccessful = 0 }: ToolLine): void {
    const announced = announces !== undefined && this.depth < DEEPEST ? this.streamFor(announces) : undefined;
    if (announced) Object.assign(announced, { isAnnounced: true, hasEmptyLines: false, isReplay: isReplay ?? false });
    this.isReplay = isReplay ?? this.isReplay;
    this.unsuccessful += unsuccessful;
    if (hasStopped) this.add({ start: this.line, unexplained: STOPPED });
  }

  private streamFor(label: string): Stream | undefined {
    const { inner, totals } = this;
    const known = inner.get(label);
    if (known || totals.overflowed) return known;
    if (totals.streams === MOST_STREAMS) {
      this.dropEmpty();
      totals.overflowed = totals.streams > MOST_STREAMS * 0.9;
    }
    const stream = new Stream(totals, this);
    totals.streams++;
    inner.set(copyOfName(label), stream);
    return stream;
  }

  /** Logs may have another label on each line. */
  private dropEmpty(): void {
    for (const [label, stream] of this.inner) {
      stream.dropEmpty();
      const holds = stream.entries.length + stream.inner.size > 0 || stream.own.some(({ isOpen }) => isOpen);
      if (holds || stream.isAnnounced || stream.isReplay) continue;
      this.inner.delete(label);
      this.totals.streams--;
    }
  }
}
