import { resolve } from 'node:path';
import type { Answer } from '../protocol';
import { fromRoot, importFile, messageOf, requireFor, withSlashes, type Go, type Load, type Loaded } from './loaded';
import { forgettingSetupFile, keptThreads, type ThreadClass } from './vitest-threads';

interface Task {
  name: string;
  tasks?: Task[];
  result?: { state: string; errors?: unknown[] };
}

/** Up to version 2 a pair, whose second part is the file. */
type Specification = { moduleId?: string; 1?: string };

interface Modules {
  onFileChange(file: string): void;
  getModulesByFile(file: string): Set<{ transformResult: unknown; ssrTransformResult?: unknown }> | undefined;
}

/** Of each two optional names, here and below, the later versions have the first. */
interface Project {
  config: { root: string; bail?: number; setupFiles: string[] };
  vite?: { moduleGraph: Modules };
  server: { moduleGraph: Modules };
}

/** What versions 1 to 5 have. */
interface Vitest extends Project {
  projects: Project[];
  state: {
    filesMap: Map<string, unknown>;
    getFiles(): (Task & { filepath: string })[];
    getUnhandledErrors(): unknown[];
  };
  standalone?(): Promise<void>;
  init(): Promise<void>;
  close(): Promise<void>;
  globTestSpecifications?(filters: string[]): Promise<Specification[]>;
  globTestFiles(filters: string[]): Promise<Specification[]>;
  runTestSpecifications?(specifications: Specification[]): Promise<unknown>;
  runFiles(specifications: Specification[], isAll: boolean): Promise<unknown>;
  invalidateFile?(file: string): void;
  watcher?: { invalidates?: Set<string> };
  invalidates?: Set<string>;
}

interface Api {
  /** From version 4. */
  ThreadsPoolWorker?: ThreadClass;
  parseCLI(words: string[]): { filter: string[]; options: object };
  createVitest(mode: 'test', options: object): Promise<Vitest>;
}

interface Opened {
  vitest: Vitest;
  run: Loaded;
}

const modulesOf = ({ projects }: Vitest): Modules[] => projects.map((one) => (one.vite ?? one.server).moduleGraph);

function collect({ tasks, result }: Task, file: string, names: string[], answer: Answer): void {
  if (!tasks && result?.state === 'pass') answer.passes++;
  if (result?.state === 'fail' && (!tasks || result.errors?.length))
    answer.failures.push({
      file,
      name: names.length > 0 ? [fromRoot(file), ...names].join(' > ') : '',
      message: messageOf(result.errors?.[0]),
    });
  for (const task of tasks ?? []) collect(task, file, [...names, task.name], answer);
}

function forget(vitest: Vitest, file: string): void {
  if (vitest.invalidateFile) vitest.invalidateFile(file);
  else for (const modules of modulesOf(vitest)) modules.onFileChange(file);
}

/** Whether tests import this file, and vite has not given it to them since it was written. Node then keeps it. */
function isStale(vitest: Vitest, file: string): boolean {
  const known = modulesOf(vitest).flatMap((modules) => [...(modules.getModulesByFile(file) ?? [])]);
  return known.length > 0 && !known.some((one) => one.transformResult ?? one.ssrTransformResult);
}

async function open(api: Api, args: string[], own: object): Promise<Opened> {
  const { filter, options } = api.parseCLI(['vitest', ...args]);
  const quiet = { watch: false, reporters: [{}], reporter: undefined, silent: true, typecheck: { enabled: false } };
  const vitest = await api.createVitest('test', { ...options, ...quiet, ...own });
  await (vitest.standalone?.() ?? vitest.init());
  const all = await (vitest.globTestSpecifications?.(filter) ?? vitest.globTestFiles(filter));
  const everWritten = new Set<string>();

  const run: Loaded = async ({ written, files, bails }) => {
    for (const file of written.map(withSlashes)) {
      forget(vitest, file);
      everWritten.add(file);
    }
    // A thread may have been idle when a file was written.
    for (const file of everWritten) (vitest.watcher ?? vitest).invalidates?.add(file);
    for (const { config } of [vitest, ...vitest.projects]) config.bail = Number(bails);
    // A file that a bail skips would keep its last result.
    vitest.state.filesMap.clear();
    const chosen = all.filter((one) => files?.includes(resolve(one.moduleId ?? one[1] ?? '')) ?? true);
    await (vitest.runTestSpecifications?.(chosen) ?? vitest.runFiles(chosen, false));
    const failures = vitest.state.getUnhandledErrors().map((error) => ({ name: '', message: messageOf(error) }));
    const answer = { passes: 0, failures };
    for (const file of vitest.state.getFiles()) collect(file, file.filepath, [], answer);
    return answer;
  };
  return { vitest, run };
}

/** Undefined once the kept threads turn out not to run the tests as new ones would. */
function whileSound({ vitest, run }: Opened): (go: Go) => Promise<Answer | undefined> {
  for (const { config } of vitest.projects) config.setupFiles.unshift(forgettingSetupFile(config.root));
  let hadFault = false;
  return async (go) => {
    const answer = await run(go);
    hadFault ||= go.hasFault;
    // After a fault, a failure may be what that left behind. The engine must see it.
    const isSound =
      answer.failures.length > 0
        ? hadFault || go.isProbed
        : !go.written.some((one) => isStale(vitest, withSlashes(one)));
    return isSound ? answer : undefined;
  };
}

/** Vite stays up with what it has transformed. Kept threads are tried first, then new ones, then the project's own pool. */
export const loadVitest: Load = async (program, args) => {
  const entry = resolve(requireFor('vitest', program).resolve('vitest/package.json'), '../dist/node.js');
  const api = (await importFile(entry)) as Api;
  let opened = await open(api, args, await keptThreads(api.ThreadsPoolWorker, entry));
  let kept: ReturnType<typeof whileSound> | undefined = whileSound(opened);
  let isAsGiven = false;
  async function reopen(own: object): Promise<void> {
    await opened.vitest.close();
    opened = await open(api, args, own);
  }

  return async (go) => {
    if (kept) {
      const answer = !go.wantsFresh && (await kept(go));
      if (answer) return answer;
      kept = undefined;
      await reopen({ pool: 'threads' });
    }
    let answer = await opened.run(go);
    // Threads start sooner than processes, but some tests cannot run in one.
    if (!isAsGiven && !go.hasFault && !go.isProbed && answer.failures.length > 0) {
      isAsGiven = true;
      await reopen({});
      answer = await opened.run(go);
    }
    return { ...answer, isFresh: true };
  };
};
