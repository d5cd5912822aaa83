// With `keep_proof: false`, the spec and the checks are in the record and the pull request, and not on the branch.
import { readFile, rm } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { glob } from 'tinyglobby';
import { isProofFile, OWN_FOLDER } from '../../model/layout';
import { RECORD_FILES } from '../../record/files';
import { readText } from '../../repo/tree';
import { requestOf, subjectOf, type Run } from '../run';
import { fencedBlock } from './markdown';

export interface ProofFile {
  path: string;
  text: string;
}

export const isProofKeptOff = ({ config }: Run): boolean => !config.keep_proof;

/** The work as the branch is to hold it. */
export async function workForBranch(run: Run): Promise<string> {
  const { changes } = await subjectOf(run);
  const proof = changes.filter(({ path }) => isProofKeptOff(run) && isProofFile(requestOf(run), path));
  if (proof.length === 0) return run.state.work;
  return run.ports.store.amend(run.state.work, new Map(proof.map(({ path, before }) => [path, before])));
}

/** Those that are text. */
export async function proofFilesOf(run: Run): Promise<ProofFile[]> {
  const { head } = await subjectOf(run);
  const files: ProofFile[] = [];
  for (const path of (await head.list()).filter((each) => isProofFile(requestOf(run), each))) {
    const text = await readText(head, path);
    if (text !== undefined && !text.includes('\0')) files.push({ path, text });
  }
  return files;
}

export async function saveProof(run: Run): Promise<void> {
  const files = await proofFilesOf(run);
  await rm(join(run.record, RECORD_FILES.proof), { recursive: true, force: true });
  for (const { path, text } of files)
    await run.journal.save(posix.join(RECORD_FILES.proof, posix.relative(OWN_FOLDER, path)), text);
}

export async function proofInRecord(record: string): Promise<ProofFile[]> {
  const cwd = join(record, RECORD_FILES.proof);
  const names = await glob('**', { cwd, dot: true, followSymbolicLinks: false });
  return Promise.all(
    names.map(async (name) => ({ path: `${OWN_FOLDER}/${name}`, text: await readFile(join(cwd, name), 'utf8') })),
  );
}

/** A file as the pull request shows it. Nothing else there starts a line in this way. */
export const showProofFile = ({ path, text }: ProofFile): string =>
  `**\`${path.replace(/[`\r\n]/g, '_')}\`**\n\n${fencedBlock(text.replace(/\r?\n$/, ''), '', /\.(\w+)$/.exec(path)?.[1])}`;

const SHOWN_FILE = /^\*\*`([^`\n]+)`\*\*\n\n(`{3,})\w*\n([^]*?)\n\2$/gm;

/** The word joiners that kept the forge from acting on the text are taken out again. */
export function proofInPullRequest(request: string, body: string): ProofFile[] {
  return [...body.replaceAll('\u2060', '').replaceAll('\r\n', '\n').matchAll(SHOWN_FILE)]
    .map(([, path = '', , text = '']) => ({ path: posix.normalize(path), text: `${text}\n` }))
    .filter(({ path }) => isProofFile(request, path));
}
