import { isAgentPath, parseAgentFile, type AgentFile } from '../../model/agent-file';
import { parseFrontMatter } from '../../model/front-matter';
import { PIPELINE } from '../../model/roles';
import type { Tree } from '../../repo/tree';
import type { Context } from '../rule';
import { agentFilesIn, pipelineFolderOf, readAll, type FileText } from './files';

export type PipelineAgent = AgentFile & { text: string; broken: boolean };

/** A project's pipelines, now and at the base. */
export interface PipelineView {
  /** The files that name a pipeline, or seem to and cannot be read. */
  now: PipelineAgent[];
  before: PipelineAgent[];
  /** Every agent file that there is now. */
  paths: ReadonlySet<string>;
  /** What each file was at the base, by its path now. */
  earlier: ReadonlyMap<string, PipelineAgent>;
  /** The stages of the base that no file has now. */
  gone: PipelineAgent[];
  /** Whether it belongs to the pipeline that the engine runs. There is one only beside a config. */
  isRun(agent: AgentFile): boolean;
}

const members = new WeakMap<FileText, PipelineAgent[]>();
const views = new WeakMap<
  readonly FileText[],
  Pick<Context, 'before' | 'config'> & { texts: Map<string, string>; view?: Promise<PipelineView> }
>();
const membersAt = new WeakMap<Tree, Promise<PipelineAgent[]>>();

function asPipelineAgent(file: FileText): PipelineAgent[] {
  let found = members.get(file);
  if (!found) {
    const front = /pipeline["']? *:/i.test(file.text) ? parseFrontMatter(file.text) : undefined;
    const agent = front && {
      ...parseAgentFile(file.path, file.text, front),
      text: file.text,
      broken: front.flaws.length > 0,
    };
    members.set(file, (found = agent && (agent.pipeline !== undefined || agent.broken) ? [agent] : []));
  }
  return found;
}

/** The files that named a pipeline in this tree. */
export function pipelineIn(tree: Tree): Promise<PipelineAgent[]> {
  const read = async (): Promise<PipelineAgent[]> =>
    (await readAll(tree, (await tree.list()).filter(isAgentPath)))
      .flatMap(asPipelineAgent)
      .filter(({ pipeline }) => pipeline);
  const found = membersAt.get(tree) ?? read();
  membersAt.set(tree, found);
  return found;
}

/** `page` stands in for its file, which may not be saved yet. */
export async function pipelineView(page: FileText | undefined, context: Context): Promise<PipelineView> {
  const known = await (context.agents?.() ?? (context.code && agentFilesIn(context.code)));
  if (!known) return viewOf(page ? [page] : [], context, page, false);
  // Every saved page has the same view, so that the cost is linear in the number of files.
  let shared = views.get(known);
  if (!shared || shared.before !== context.before || shared.config !== context.config) {
    const texts = new Map(known.map(({ path, text }) => [path, text]));
    views.set(known, (shared = { before: context.before, config: context.config, texts }));
  }
  if (!page || shared.texts.get(page.path) === page.text) return (shared.view ??= viewOf(known, context));
  return viewOf([...known.filter(({ path }) => path !== page.path), page], context, page);
}

async function viewOf(
  files: readonly FileText[],
  context: Context,
  page?: FileText,
  areAll = true,
): Promise<PipelineView> {
  const now = files.flatMap(asPipelineAgent);
  const homes = new Set(['', ...files.map(({ path }) => pipelineFolderOf(path))]);
  let before = context.before
    ? (await pipelineIn(context.before)).filter(({ path }) => homes.has(pipelineFolderOf(path)))
    : [];
  if (!areAll) before = before.filter(({ path }) => path === page?.path);
  if (page && context.before && !isAgentPath(page.path))
    before.push(...(await readAll(context.before, [page.path])).flatMap(asPipelineAgent));
  const earlier = matchWithBase(before, now);
  const kept = new Set(earlier.values());
  const run = context.config && runPipeline(now);
  return {
    now,
    before,
    paths: new Set(files.map(({ path }) => path)),
    earlier,
    gone: before.filter((old) => !kept.has(old)),
    isRun: ({ path, pipeline }) =>
      run !== undefined && pipeline === run && isAgentPath(path) && pipelineFolderOf(path) === '',
  };
}

export function pipelineKey({ path, pipeline }: AgentFile): string {
  return `${pipelineFolderOf(path)}\0${pipeline}`;
}

/** Ours by name; else, if it was renamed, the one with most of our roles. */
function runPipeline(now: PipelineAgent[]): string {
  const atTop = now.filter(({ path }) => pipelineFolderOf(path) === '');
  if (atTop.some(({ pipeline }) => pipeline === PIPELINE)) return PIPELINE;
  const roles = new Map<string, Set<string>>();
  for (const { pipeline, role } of atTop)
    if (pipeline && role) roles.set(pipeline, (roles.get(pipeline) ?? new Set<string>()).add(role));
  return (
    [...roles].filter(([, { size }]) => size > 2).sort(([, one], [, other]) => other.size - one.size)[0]?.[0] ??
    PIPELINE
  );
}

/** Follows each file of the base through a new name for it, for its stage or for its whole pipeline. */
function matchWithBase(before: PipelineAgent[], now: PipelineAgent[]): Map<string, PipelineAgent> {
  const earlier = new Map<string, PipelineAgent>();
  const waiting = new Set(before);
  const stageKey = (agent: PipelineAgent): string => `${pipelineKey(agent)}\0${agent.stage ?? `\0${agent.name}`}`;
  const [oldStages, livePipelines] = [new Set(before.map(stageKey)), new Set(now.map(pipelineKey))];
  const isRenaming = (old: PipelineAgent, agent: PipelineAgent): boolean =>
    agent.broken ||
    ((agent.stage !== undefined || old.stage === undefined) &&
      !oldStages.has(stageKey(agent)) &&
      (pipelineKey(old) === pipelineKey(agent) || !livePipelines.has(pipelineKey(old))));

  function match(key: (agent: PipelineAgent) => string, fits: typeof isRenaming = () => true): void {
    const open = new Map(now.filter(({ path }) => !earlier.has(path)).map((agent) => [key(agent), agent]));
    for (const old of waiting) {
      const agent = open.get(key(old));
      if (!agent || earlier.has(agent.path) || !fits(old, agent)) continue;
      earlier.set(agent.path, old);
      waiting.delete(old);
    }
  }
  match((agent) => `${agent.path}\0${stageKey(agent)}`);
  match(stageKey);
  for (const key of ['path', 'name', 'body'] as const) match((agent) => agent[key], isRenaming);
  return earlier;
}
