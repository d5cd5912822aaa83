import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { createRecord } from '../../adapters/records';
import { readLessons } from '../learn/lessons';
import { excludedWorkNotices, openRepository, resolveBase } from './inputs';
import { commitWithProof, proofKeptFor } from './kept-proof';
import { secretsOf } from '../session';
import type { Pinned } from '../../engine/pinned';
import { correctionFilesIn } from '../../lint/pipeline/own-gates';
import { loadConfig } from '../../lint/project';
import { CONFIG_FILE, LOCAL_CONFIG_FILE, parseConfig, type Config } from '../../model/config';
import { UserError } from '../../system/errors';
import { checksFolder, SPECS_FOLDER } from '../../model/layout';
import { refuseNewerMarkdown } from '../../model/newer';
import { parseSpec } from '../../model/spec';
import { changesBetween, type Change } from '../../repo/changes';
import { commitTree } from '../../repo/commit-tree';
import { tryGit } from '../../repo/git';
import { defaultBranch, resolveCommit, type Repository } from '../../repo/location';
import { readExactText, type Tree } from '../../repo/tree';
import { commandName } from '../../system/command-names';
import { readTextFile } from '../../system/read-text';
import { realPath } from '../../system/paths';

export interface RecordedProof {
  record: string;
  prefix: string;
}

export interface ProofOptions {
  spec?: string;
  base?: string;
  strict?: boolean;
  allowEdits?: boolean;
}

/** What a proof judges, and against what. */
interface Judged {
  /** Where the command was given. */
  start: string;
  project: string;
  /** The user's repository. */
  repository: Repository;
  /** A repository that can read both commits. */
  holder: Repository;
  base: Commit;
  work: string;
  /** The commit that was named, where `work` adds its proof to it. */
  head?: string;
  changes: Change[];
  /** The commit whose config and corrections apply. */
  rules: Commit;
  name: string;
  title: string;
  notices: string[];
}

interface Commit {
  ref: string;
  commit: string;
}

/** Starts the record of a proof of one commit, `HEAD` unless another is named. */
export async function recordProof(named: string | undefined, options: ProofOptions): Promise<RecordedProof> {
  const { project, repository } = await openRepository(process.cwd());
  const what = named ?? 'HEAD';
  const work = await resolveCommit(repository, what);
  if (!work) throw new UserError(`There is no commit "${what}" in this repository.`);
  const tip = await resolveBase(repository, options.base ?? (await configuredBase(repository, project)));
  const fork = await forkOf(repository, tip, { ref: what, commit: work });
  const isMerged = fork === work && named !== undefined && options.base === undefined;
  const commit = isMerged ? await resolveCommit(repository, `${work}^`) : fork;
  if (!commit)
    throw new UserError(`${what} has no parent to be judged against. In a shallow clone, fetch more history.`);
  const changes = await changesBetween(repository, commit, work);
  if (changes.length === 0) {
    throw new UserError(
      isMerged
        ? `${what} changes nothing.`
        : `${what} changes nothing against ${tip.ref}. Commit the change on a branch, or name a commit: ${commandName('prove', 'HEAD')}. For uncommitted work: ${commandName('prove --working-tree')}.`,
    );
  }

  const short = work.slice(0, 7);
  const notices = what === 'HEAD' ? await excludedWorkNotices(repository, { ref: tip.ref, commit: work }) : [];
  if (isMerged) notices.push(`${short} is already in ${tip.ref}, so it is judged against its parent.`);
  // The base's tip holds a merged commit's own changes to the config.
  const rules = isMerged ? { ref: `${short}'s parent`, commit } : tip;
  const judged = { project, repository, holder: repository, base: { ref: tip.ref, commit }, work, changes, rules };
  const hasSpec = changes.some(({ path }) => path.startsWith(`${SPECS_FOLDER}/`));
  const kept = hasSpec ? undefined : await proofKeptFor(project, repository, { base: commit, work });
  if (kept) {
    notices.push(`The spec and the checks are those that the run ${kept.run} kept off its branch.`);
    judged.work = await commitWithProof(repository, { tree: work, parent: work, proof: kept.proof });
    judged.changes = await changesBetween(repository, commit, judged.work);
  }
  return recordJudged(
    { ...judged, head: kept && work, start: process.cwd(), notices, name: short, title: `Proof of ${short}` },
    options,
  );
}

export async function forkOf({ root }: Repository, tip: Commit, work: Commit): Promise<string> {
  const fork = await tryGit(['merge-base', tip.commit, work.commit], { cwd: root });
  if (!fork) throw new UserError(`${work.ref} and ${tip.ref} share no commit. In a shallow clone, fetch more history.`);
  return fork;
}

export async function recordJudged(
  judged: Judged,
  { spec: specFile, strict, allowEdits }: ProofOptions,
): Promise<RecordedProof> {
  const { project, repository, base, work, changes, rules } = judged;
  const notices = [...judged.notices];
  if (allowEdits) notices.push("`--allow-edits` takes a spec's edit as approved, and asks nobody.");
  const head = commitTree(judged.holder, work);
  const spec = specFile === undefined ? await addedSpec(changes, head) : await givenSpec(specFile, project, head);
  // One machine's values apply, unless the change itself brings them.
  const local = (await head.read(LOCAL_CONFIG_FILE))
    ? ''
    : readTextFile(join(project, LOCAL_CONFIG_FILE), LOCAL_CONFIG_FILE);
  let config = await configAt(repository, rules, local);
  let memory = await correctionFilesIn(commitTree(repository, rules.commit));
  let hasNoConfig: true | undefined;
  if (!config && hasConfig(project)) {
    ({ config } = await loadConfig(project));
    ({ memory = [] } = await readLessons(project));
    notices.push(`${rules.ref} has no config, so the working tree's was used.`);
  } else if (!config) {
    const { foundConfig } = await import('../init/found-config');
    const found = await foundConfig(repository, {
      start: judged.start,
      base: commitTree(judged.holder, base.commit),
      head,
      withRegistries: !!spec,
      local,
    });
    config = found.config;
    hasNoConfig = true;
    notices.push(found.notice);
  }
  if (!spec) notices.push('The change has no spec, so its scope and purpose are not judged.');

  refuseNewerMarkdown([...memory, ...(spec ? [spec] : [])]);
  const parsed = spec && parseSpec(spec.text).spec;
  const name = spec && basename(spec.path).replace(/\.\w+$/, '');
  const id = (spec?.path.startsWith(`${SPECS_FOLDER}/`) ? name : (parsed?.request ?? name)) ?? '';
  const request = { id, title: judged.title };
  const start = {
    job: 'prove' as const,
    request,
    project,
    base,
    work,
    head: judged.head,
    notices,
    attempts: 0,
    usd: 0,
    docs: false,
    scripted: false,
    strict,
  };
  const kept = spec && { ...spec, text: (await secretsOf(project, config)).redact(spec.text) };
  const pinned = { config, hasNoConfig, spec: kept, memory, agents: [], instructions: [] };
  return { record: await createRecord(`prove-${judged.name}`, start, pinned), prefix: repository.prefix };
}

/** The default branch's config is read first, so that a change cannot choose what it is compared with. */
export async function configuredBase(repository: Repository, project: string): Promise<string | undefined> {
  const usual = await resolveBase(repository, await defaultBranch(repository)).catch(() => undefined);
  const config = usual && (await configAt(repository, usual));
  if (config) return config.base;
  return hasConfig(project) ? (await loadConfig(project)).config.base : undefined;
}

const hasConfig = (project: string): boolean => existsSync(join(project, CONFIG_FILE));

export async function configAt(
  repository: Repository,
  { ref, commit }: Commit,
  local = '',
): Promise<Config | undefined> {
  const source = await readExactText(commitTree(repository, commit), CONFIG_FILE);
  if (source === undefined) return undefined;
  const { config, flaws } = parseConfig(source, local);
  if (!config)
    throw new UserError(`${CONFIG_FILE} on ${ref} cannot be read: ${flaws.map(({ message }) => message).join(' ')}`);
  return config;
}

async function addedSpec(changes: Change[], head: Tree): Promise<Pinned['spec']> {
  const specs = changes.filter(
    ({ path, after }) => after && path.startsWith(`${SPECS_FOLDER}/`) && /\.md$/i.test(path),
  );
  const added = specs.filter(({ before }) => !before);
  // A request that is built again rewrites its spec and its checks. A corrected word in an old spec is no new feature.
  const rebuilt = specs.filter((spec) =>
    changes.some(({ path }) => path.startsWith(checksFolder(basename(spec.path).slice(0, -'.md'.length)))),
  );
  const paths = (added.length > 0 ? added : rebuilt).map(({ path }) => path);
  if (paths.length > 1)
    throw new UserError(`The change holds several specs (${paths.join(', ')}). Name one with --spec.`);
  const [path] = paths;
  return path === undefined ? undefined : { path, text: (await readExactText(head, path)) ?? '' };
}

/** As committed, when it is: the verdict belongs to the commit. */
async function givenSpec(file: string, project: string, head: Tree): Promise<Pinned['spec']> {
  const path = relative(project, join(realPath(dirname(resolve(file))), basename(file))).replaceAll(sep, '/');
  const text = (await readExactText(head, path)) ?? readTextFile(file);
  if (text === undefined) throw new UserError(`There is no spec at ${file}.`);
  return { path, text };
}
