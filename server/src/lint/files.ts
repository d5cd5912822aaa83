import { isAgentPath } from '../model/agent-file';
import { parseFrontMatter } from '../model/front-matter';
import { toFindings, type LintFinding } from './findings';
import { frontMatterProblems } from './format/agent';
import { unreadable } from './format/file';
import { kindOf } from './kind';
import type { FileText } from './pipeline/files';
import { lostStages, missingRoles } from './pipeline/stages';
import { pipelineIn, pipelineView } from './pipeline/view';
import type { Context, Page, PageKind } from './rule';

export type SourceFile = FileText & { kind: PageKind };

interface Options {
  context: Context;
  contextFor?: (page: Page) => Promise<Context>;
  only?: readonly string[];
}

/** A plain agent needs neither Markdown nor the other rules, which are loaded only when a file does. */
export async function lintFiles(
  files: Iterable<SourceFile>,
  { context, contextFor, only }: Options,
): Promise<LintFinding[]> {
  const judged = Array.from(files, (file) => ({
    file,
    findings: file.kind === 'plain-agent' ? lintPlainAgent(file, context) : undefined,
  }));
  const before = judged.some(({ findings }) => findings) ? context.before : undefined;
  const wasInPipeline = new Set([
    ...(before ? await pipelineIn(before) : []).map(({ path }) => path),
    ...((await before?.list()) ?? []).filter((path) => !isAgentPath(path)),
  ]);
  const all: LintFinding[][] = [];
  for (const { file, findings } of judged) {
    if (findings && !wasInPipeline.has(file.path)) all.push(findings);
    else {
      const [{ openPage }, { lintPage }] = await Promise.all([import('./page'), import('./lint')]);
      const page = openPage(file.path, file.text, file.kind);
      all.push(toFindings(page, await lintPage(page, (await contextFor?.(page)) ?? context, only)));
    }
  }
  return all.flat();
}

function lintPlainAgent(file: SourceFile, context: Context): LintFinding[] {
  const head = { ...file, front: parseFrontMatter(file.text) };
  const refusal = unreadable(head);
  return toFindings(
    file,
    (refusal ? [refusal] : frontMatterProblems(head, context)).map((problem) => ({ ...problem, rule: 'format' })),
  );
}

/** `format` and `lost-gate` over all of a project's agent files, with the stages and roles that none of them has. */
export async function lintPipeline(files: readonly FileText[], given: Context): Promise<LintFinding[]> {
  const context = { ...given, forRun: true, agents: () => Promise.resolve(files) };
  const sources = files.map((file): SourceFile => ({
    ...file,
    kind: kindOf(file.path, file.text) === 'agent' ? 'agent' : 'plain-agent',
  }));
  return [
    ...(await lintFiles(sources, { context, only: ['format', 'lost-gate'] })),
    ...(await emptyPipelines(context, true)),
  ];
}

/** What a pipeline lacks when it has no file left to show it on. Only a run needs a pipeline at all. */
export async function emptyPipelines(context: Context, forRun: boolean): Promise<LintFinding[]> {
  const hadAny = context.before && (await pipelineIn(context.before)).length > 0;
  if (!hadAny && !context.config) return [];
  const view = await pipelineView(undefined, context);
  return [...lostStages(view), ...(forRun && context.config ? missingRoles(view) : [])]
    .filter(({ file }) => !view.paths.has(file))
    .map(({ file, message }) => ({ file, line: 1, column: 1, rule: 'lost-gate', severity: 'error', message }));
}
