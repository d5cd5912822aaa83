import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { isAgentPath } from '../model/agent-file';
import type { Config } from '../model/config';
import { isCorrectionPath } from '../model/correction';
import { CONFIG_FILE } from '../model/layout';
import { messageOf } from '../system/errors';
import { once } from '../system/once';
import { commitTree } from '../repo/commit-tree';
import { diskTree } from '../repo/disk-tree';
import { locationOf, resolveCommit, type Location } from '../repo/location';
import { readText, type Tree } from '../repo/tree';
import { decodeSource } from '../system/read-text';
import { projectFolderOf, projectPaths, readSource } from './discover';
import { emptyPipelines, lintFiles, type SourceFile } from './files';
import type { LintFinding } from './findings';
import { encodingFinding } from './format/encoding';
import { isMarkdown, kindOf } from './kind';
import { commitNamedBy } from './named-commit';
import { treeBefore } from './pipeline/base';
import type { FileText } from './pipeline/files';
import { correctionFilesIn, lostCorrectionGates } from './pipeline/own-gates';
import type { CheckedStatement, Context, Page, PageKind } from './rule';
import { loadConfig, openReferences } from './settings';

export { lintPipeline } from './files';
export { agentFilesIn } from './pipeline/files';
export { loadConfig, openReferences };

/** An edit to `base` passes through many names, and each commit's tree holds its searches. */
const MOST_BASES = 8;

/** One look at a project. Its trees remember what they have listed and searched: open it again when files change. */
export interface Project {
  readonly location: Location;
  /** Absent when there is none, or it cannot be read. */
  readonly config?: Config;
  /** The working tree. Absent in an untrusted workspace. */
  readonly code?: Tree;
  readonly references: ReadonlyMap<string, Tree>;
  contextFor(page: Page): Promise<Context>;
  /** Its files, less those of the projects inside it, whose folders are `inner`. */
  survey(): Promise<{ paths: string[]; inner: string[] }>;
  /** The config, agent files, specs and checks whose paths start with `under`. Paths are relative to the project. */
  lintAll(under?: string): Promise<LintFinding[]>;
  /** These files. Markdown of no other kind is checked as a plan. `statements` gains those of each plan and spec. */
  lintNamed(paths: readonly string[], statements?: Map<string, CheckedStatement[]>): Promise<LintFinding[]>;
}

/** Rejects with `UserError` when `base` is no commit. */
export async function openProject(
  folder: string,
  { base, trusted }: { base?: string; trusted: boolean },
): Promise<Project> {
  const start = await realpath(folder);
  const home = projectFolderOf(start) ?? start;
  const withoutGit: Location = { project: home };
  const [location, loaded] = await Promise.all([
    trusted ? locationOf(home) : withoutGit,
    // A config that cannot be read is a finding on its own file, and hides no other.
    existsSync(join(home, CONFIG_FILE)) ? loadConfig(home).catch(() => undefined) : undefined,
  ]);
  const { project, repository } = location;
  const config = loaded?.config;
  const code = trusted ? diskTree(project, repository !== undefined) : undefined;
  const references = config && trusted ? await openReferences(config, project) : new Map<string, Tree>();
  const before = trusted ? await treeBefore(location, config, base) : undefined;

  const survey = once(async () => {
    const all = await projectPaths(location, code);
    const inner = all
      .filter((path) => path.endsWith(`/${CONFIG_FILE}`))
      .map((path) => path.slice(0, -CONFIG_FILE.length));
    return { inner, paths: all.filter((path) => !inner.some((home) => path.startsWith(home))) };
  });
  /** Each agent file is read once, though both its own rules and the pipeline's want it. */
  const agentsRead = new Map<string, FileText>();
  const agents = once(async () =>
    (await survey()).paths
      .filter(isAgentPath)
      .flatMap((path) => agentsRead.get(path) ?? [...readForLint(project, [path], [])]),
  );
  const context: Context = { config, code, references, before, agents };

  const bases = new Map<string, Promise<Tree | undefined>>();
  async function contextFor(page: Page): Promise<Context> {
    const isPlan = page.kind === 'plan';
    const named = isPlan ? commitNamedBy(page) : page.spec?.base;
    if (named === undefined || !trusted) return context;
    const tree =
      bases.get(named) ??
      Promise.resolve(
        repository &&
          resolveCommit(repository, named).then((commit) => (commit ? commitTree(repository, commit) : undefined)),
      );
    bases.delete(named);
    bases.set(named, tree);
    if (bases.size > MOST_BASES) bases.delete(bases.keys().next().value ?? '');
    const atBase = await tree;
    if (isPlan) return atBase ? { ...context, code: atBase, workingTree: code } : context;
    return atBase ? { ...context, code: atBase } : { ...context, unknownBase: true };
  }

  async function lint(
    paths: readonly string[],
    named: boolean,
    statements?: Map<string, CheckedStatement[]>,
  ): Promise<LintFinding[]> {
    const failures: LintFinding[] = [];
    function* sources(): Generator<SourceFile> {
      for (const { kind, ...file } of readForLint(project, paths, failures, named)) {
        if (isAgentPath(file.path)) agentsRead.set(file.path, file);
        if (kind) yield { ...file, kind };
      }
    }
    async function reportingContextFor(page: Page): Promise<Context> {
      const own: CheckedStatement[] = [];
      if (page.kind === 'plan' || page.kind === 'spec') statements?.set(page.path, own);
      return { ...(await contextFor(page)), report: (statement) => own.push(statement) };
    }
    return [...(await lintFiles(sources(), { context, contextFor: reportingContextFor })), ...failures];
  }

  async function lintAll(under = ''): Promise<LintFinding[]> {
    // Git searches the base while the files are read. A failure shows where the list is used.
    before?.list().catch(() => undefined);
    const paths = (await survey()).paths.filter(
      (path) => path.startsWith(under) && (isMarkdown(path) || path.startsWith('.lineclear/')),
    );
    const findings = await lint(paths, false);
    return [...findings, ...(await lostWithoutFile(context)).filter(({ file }) => file.startsWith(under))];
  }

  return {
    location,
    config,
    code,
    references,
    contextFor,
    survey,
    lintAll,
    lintNamed: (paths, statements) => lint(paths, true, statements),
  };
}

/** Reads each file with its kind. No rule reads the body of a plain agent, so it is left on disk. */
function* readForLint(
  project: string,
  paths: readonly string[],
  failures: LintFinding[],
  named = false,
): Generator<FileText & { kind?: PageKind }> {
  for (const path of paths) {
    try {
      const bytes = readSource(join(project, path), (head) => kindOf(path, head) === 'plain-agent');
      if (bytes === undefined) continue;
      const text = decodeSource(bytes);
      const kind = kindOf(path, text) ?? (named && isMarkdown(path) ? 'plan' : undefined);
      const undecodable = encodingFinding(path, kind, bytes);
      if (undecodable) failures.push(undecodable);
      yield { path, text, kind: undecodable ? undefined : kind };
    } catch (error) {
      const message = `This file cannot be read: ${messageOf(error)}`;
      failures.push({ file: path, line: 1, column: 1, rule: 'format', severity: 'error', message });
    }
  }
}

/** What is lost where there may be no file left to show it on. */
export async function lostWithoutFile(context: Context): Promise<LintFinding[]> {
  const { before, code } = context;
  // Listing the working tree looks at every file, so it waits until there is something to lose.
  const hadCorrections = before && (await before.list()).some(isCorrectionPath);
  const own = hadCorrections && code ? await lostCorrectionGates(before, await correctionFilesIn(code, readText)) : [];
  return [...(await emptyPipelines(context, false)), ...own];
}
