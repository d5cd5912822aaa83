import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { isAgentPath } from '../model/agent-file';
import { CONFIG_FILE, LOCAL_CONFIG_FILE, parseConfig, type Config } from '../model/config';
import { UserError } from '../model/errors';
import { lineIndex } from '../model/position';
import { diskTree } from '../repo/disk-tree';
import { defaultBranch, locate, resolveCommit, type Location } from '../repo/location';
import { readText, type Tree } from '../repo/tree';
import { commitTree } from '../repo/commit-tree';
import { tryGit } from '../repo/git';
import { lintPage, toFindings, type LintFinding } from './lint';
import { kindOf, openPage } from './page';
import type { Context, Page } from './rule';

export interface Project {
  readonly location: Location;
  /** Absent when there is none, or it cannot be read. */
  readonly config?: Config;
  /** The working tree. Absent in an untrusted workspace. */
  readonly code?: Tree;
  readonly references: ReadonlyMap<string, Tree>;
  contextFor(page: Page): Promise<Context>;
  /** The config, every agent file and every spec. Paths are relative to the project. */
  lintAll(): Promise<LintFinding[]>;
}

export async function loadConfig(projectFolder: string): Promise<{ config: Config; source: string }> {
  const read = (path: string): Promise<string | undefined> =>
    readFile(join(projectFolder, path), 'utf8').catch(() => undefined);
  const source = await read(CONFIG_FILE);
  if (source === undefined)
    throw new UserError(`There is no ${CONFIG_FILE} in ${projectFolder}. Run \`lineclear init\`.`);
  const { config, flaws } = parseConfig(source, await read(LOCAL_CONFIG_FILE));
  if (config) return { config, source };
  throw new UserError(
    flaws.map(({ span, message }) => `${CONFIG_FILE}:${lineIndex(source)(span.start).line}: ${message}`).join('\n'),
  );
}

export async function openReferences(config: Config, projectFolder: string): Promise<Map<string, Tree>> {
  const references = new Map<string, Tree>();
  for (const [name, path] of Object.entries(config.references)) {
    const folder = resolve(projectFolder, path.replace(/^~(?=$|\/)/, homedir()));
    if (await stat(folder).catch(() => undefined)) references.set(name, diskTree(folder, false));
  }
  return references;
}

export async function agentFilesIn(tree: Tree): Promise<{ path: string; text: string }[]> {
  const files = [];
  for (const path of (await tree.list()).filter(isAgentPath)) {
    const text = await readText(tree, path);
    if (text !== undefined) files.push({ path, text });
  }
  return files;
}

export async function lintPipeline(
  files: readonly { path: string; text: string }[],
  context: Context,
): Promise<LintFinding[]> {
  const findings = [];
  for (const { path, text } of files) {
    const page = openPage(path, text, kindOf(path, text) ?? 'plain-agent');
    findings.push(...toFindings(page, await lintPage(page, context, ['format', 'lost-gate'])));
  }
  return findings;
}

export async function openProject(folder: string, options: { base?: string; trusted: boolean }): Promise<Project> {
  const location: Location = options.trusted ? await locate(folder) : { project: folder };
  const { project, repository } = location;
  const config = existsSync(join(project, CONFIG_FILE))
    ? (await loadConfig(project).catch(() => undefined))?.config
    : undefined;
  const code = options.trusted ? diskTree(project, repository !== undefined) : undefined;
  const references = config && code ? await openReferences(config, project) : new Map<string, Tree>();
  const branch = repository && (config?.base ?? (await defaultBranch(repository)));
  const start =
    repository && (options.base ?? (await tryGit(['merge-base', 'HEAD', branch ?? 'HEAD'], { cwd: project })));
  const before = repository && start ? commitTree(repository, start) : undefined;
  const contextFor = async (page: Page): Promise<Context> => {
    const base = repository && page.spec?.base && (await resolveCommit(repository, page.spec.base));
    return { config, references, before, code: base ? commitTree(repository, base) : code };
  };
  const lintAll = async (): Promise<LintFinding[]> =>
    lintPipeline(code ? await agentFilesIn(code) : [], { config, references, before, code });
  return { location, config, code, references, contextFor, lintAll };
}
