import { posix } from 'node:path';
import { failed, type Finding, type Verdict } from '../record/verdict';
import { blobReader } from '../repo/blobs';
import type { Change } from '../repo/changes';
import { lfsObjectOf, readSmudged } from '../repo/filters';
import { tryGit } from '../repo/git';
import type { Gate, Subject } from '../engine/gate';
import type { FoundSecret } from '../engine/ports';
import { requestOf, type Run } from '../engine/run';
import { specPath } from '../model/layout';

const NESTED_REPOSITORY = '160000';
const MOST_PER_FILE = 20;

/** All that the search needs. It runs none of the project's commands. */
type Searched = Pick<Subject, 'changes' | 'secrets'> & {
  store: Pick<Subject['store'], 'repository'>;
  base: { commit: string };
};

/** Without its zero bytes, UTF-16 reads as text too. */
const textOf = (bytes: Buffer): string => bytes.toString().replaceAll('\0', '');

/** What anyone who fetches the file can read: an LFS file's content, and an encrypted file's cipher text. */
async function contentOf({ store }: Searched, path: string, entry: Change['after']): Promise<string> {
  if (!entry || entry.mode === NESTED_REPOSITORY) return '';
  const { root, prefix } = store.repository;
  const blob = (await blobReader(root)(entry.object)) ?? Buffer.of();
  return textOf(lfsObjectOf(blob) ? await readSmudged(root, posix.join(prefix, path), entry.object) : blob);
}

/** Moving, copying or re-indenting what the base already holds gives nothing more away. */
async function isAtBase({ store, base }: Searched, { value }: FoundSecret): Promise<boolean> {
  if (value === undefined || value.includes('\n')) return false;
  const search = ['grep', '--quiet', '--fixed-strings', '-f', '-', base.commit];
  return (await tryGit(search, { cwd: store.repository.root, input: value })) !== undefined;
}

async function findingsIn(subject: Searched, { path, before, after }: Change, text: string): Promise<Finding[]> {
  const { secrets } = subject;
  const file = secrets.redact(path);
  const inName = before || !after ? [] : await secrets.find(path, path);
  const findings: Finding[] = inName.map(({ what }) => ({
    file,
    message: `The file's name holds ${what}. Rename it.`,
  }));

  const found = await secrets.find(text, path);
  const old = found.length > 0 ? await contentOf(subject, path, before) : '';
  for (const secret of found) {
    if (findings.length === MOST_PER_FILE) break;
    if ((secret.value !== undefined && old.includes(secret.value)) || (await isAtBase(subject, secret))) continue;
    findings.push({
      file,
      line: secret.line,
      message: `The change adds ${secret.what}. Read it from the environment or a setting; in a test, use a plain placeholder.`,
    });
  }
  return findings;
}

export async function secretsGate(subject: Searched): Promise<Verdict> {
  const written = subject.changes.filter(({ after }) => after);
  const findings: Finding[] = [];
  for (const change of written) {
    findings.push(...(await findingsIn(subject, change, await contentOf(subject, change.path, change.after))));
  }
  if (findings.length > 0) return failed(findings);
  const files = written.length === 1 ? '1 changed file' : `${written.length} changed files`;
  return { outcome: 'clear', evidence: `No secret is added in ${files}.` };
}

/** At scope, the spec alone is judged: the rest of the work is not the scoper's to mend. */
export default function secretsInRun(subject: Subject, run: Run): ReturnType<Gate> {
  if (run.state.stage !== 'scope') return secretsGate(subject);
  return secretsGate({ ...subject, changes: subject.changes.filter(({ path }) => path === specPath(requestOf(run))) });
}
