// What a linter or a type checker says of the head, and did not say of the base.
import { readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { CommitTree, Subject } from '../engine/gate';
import type { Capture } from '../engine/ports';
import { readText } from '../repo/tree';

/** From the surest sign that it fails the command. A `mention` names a file and no line, as a formatter does. */
const KINDS = ['error', 'warning', 'mention'] as const;

export interface Complaint {
  kind: (typeof KINDS)[number];
  file: string;
  line?: number;
  /** As printed, without the file and the position. */
  message: string;
}

const PATH = /[\p{L}\d_@./\\-]+/gu;
/** After a path: `:12:5`, `(12,5)`, `: line 12, col 5` or ` on line 12`. */
const POSITION = /^(?::|\(|"?[:,]? (?:on )?line )(\d+)(?:(?::|,|, col )\d+)?\)?:?/;
/** Under a path: ESLint's `12:5  error`, PHP_CodeSniffer's `12 | ERROR`, and PHPStan's `12  Call to`. */
const ROW = /(?:^|\s)(\d+):\d+ {2}|^ *(\d+) \| (?=ERROR|WARNING)|^ {2}:?(\d+) {2,}(?=[A-Z])/;
/** Quoted source, a stack, or the echo of a command. */
const NO_COMPLAINT = /^[\s>]*(?:\d+ *)?[|│](?! (?:ERROR|WARNING))|^\s+at |^[>$] /;
const IS_WARNING = /^\W*(?:warn(?:ing)?|note|info|hint)\b|⚠/i;
const IS_PROGRESS =
  /^\W*(?:[a-z]+ing|checked)\b(?<!warning|missing)|\b(?:ok|pass(?:ed)?|unchanged|no (?:\w+ )?(?:errors|issues|problems))\b|[✓✔]/i;
const LONGEST_LINE = 2000;

/** Finds the file that a printed path stands for: it may be absolute, cut short, or relative to a package. */
function fileFinder(files: readonly string[]): (printed: string) => string | undefined {
  const byName = new Map<string, string[]>();
  for (const file of files) {
    const name = posix.basename(file);
    if (!byName.get(name)?.push(file)) byName.set(name, [file]);
  }
  return (printed) => {
    const path = `/${printed.replaceAll('\\', '/').replace(/^\.+\/?(?=.*\/)|^\.\//, '')}`;
    const named = printed.includes('.') ? (byName.get(posix.basename(path)) ?? []) : [];
    const whole = named.filter((file) => path.endsWith(`/${file}`)).sort((a, b) => b.length - a.length);
    return whole[0] ?? named.find((file) => file.endsWith(path.slice(1)));
  };
}

export function complaintsIn(output: string, files: readonly string[]): Complaint[] {
  const fileOf = fileFinder(files);
  const complaints: Complaint[] = [];
  let file: string | undefined;
  const add = (line: string | undefined, text: string): void => {
    const message = text.replace(/[\s━]+/g, ' ').trim();
    if (file === undefined) return;
    if (line)
      complaints.push({ kind: IS_WARNING.test(message) ? 'warning' : 'error', file, line: Number(line), message });
    else if (!IS_PROGRESS.test(message)) complaints.push({ kind: 'mention', file, message });
  };
  for (const whole of stripVTControlCharacters(output).split(/\r?\n/)) {
    const text = whole.slice(0, LONGEST_LINE);
    if (NO_COMPLAINT.test(text)) continue;
    const row = ROW.exec(text);
    const path = [...text.slice(0, row?.index).matchAll(PATH)].find(([word]) => fileOf(word));
    if (path) {
      file = fileOf(path[0]);
      const rest = text.slice(path.index + path[0].length);
      add(POSITION.exec(rest)?.[1], text.slice(0, path.index) + rest.replace(POSITION, ''));
    } else if (row) add(row[1] ?? row[2] ?? row[3], text.slice(row.index + row[0].length));
  }
  return complaints;
}

/** A complaint with the code that it is about: its line, or all of its file. Only a changed file's is needed. */
type Placed = Complaint & { code?: string };

async function placedIn({ changes }: Subject, tree: CommitTree, { outputFile }: Capture): Promise<Placed[]> {
  const complaints = complaintsIn(await readFile(outputFile, 'utf8'), await tree.list());
  const named = new Set(complaints.map(({ file }) => file));
  const sources = new Map<string, string[] | undefined>();
  for (const { path } of changes) if (named.has(path)) sources.set(path, (await readText(tree, path))?.split('\n'));
  return complaints.map((complaint) => {
    const lines = sources.get(complaint.file);
    return {
      ...complaint,
      code: lines && (complaint.line ? (lines[complaint.line - 1] ?? '').trim() : lines.join('\n')),
    };
  });
}

/** A message may count something, or name another line. */
const gistOf = ({ message }: Placed): string => message.replace(/\b\d+\b/g, '0');

/** An old complaint is the same one where its line has moved, where its line was edited, and where its code went to another file. */
const IDENTITIES: ((complaint: Placed) => unknown[])[] = [
  (one) => [gistOf(one), one.file, one.code],
  (one) => [gistOf(one), one.file],
  (one) => [gistOf(one), one.code ?? one.file],
];

/** Those of `some` that are left when each of `others` has taken one with its key. */
function unpaired(some: Placed[], others: Placed[], identity: (complaint: Placed) => unknown[]): Placed[] {
  const counts = new Map<string, number>();
  const count = (complaint: Placed, by: number): number => {
    const key = JSON.stringify(identity(complaint));
    counts.set(key, (counts.get(key) ?? 0) + by);
    return counts.get(key) ?? 0;
  };
  for (const other of others) count(other, 1);
  return some.filter((one) => count(one, -1) < 0);
}

/** The complaints that came with the change, by the output of a command that fails on both commits. */
export async function newComplaints(subject: Subject, onBase: Capture, onHead: Capture): Promise<Complaint[]> {
  const before = await placedIn(subject, subject.base, onBase);
  // A warning counts only where warnings are what fails the base.
  const failing = KINDS.findIndex((kind) => before.some((one) => one.kind === kind));
  const counts = ({ kind }: Placed): boolean => KINDS.indexOf(kind) <= Math.max(failing, 0);
  let [gone, added] = [before.filter(counts), (await placedIn(subject, subject.head, onHead)).filter(counts)];
  for (const identity of IDENTITIES) [gone, added] = [unpaired(gone, added, identity), unpaired(added, gone, identity)];
  // A tool that stops early shows more of the old once some of it is mended.
  const mayBeOld = gone.length > 0 || failing < 0;
  return added.filter(({ code }) => code !== undefined || !mayBeOld);
}
