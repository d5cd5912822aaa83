import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Answer } from '../protocol';
import { messageOf, requireFor, type Load, type Loaded } from './loaded';

interface Task {
  name: string;
  tasks?: Task[];
  result?: { state: string; errors?: unknown[] };
}

/** Up to version 2 a pair, whose second part is the file. */
type Specification = { moduleId?: string; 1?: string };

interface Project {
  config: { bail?: number };
  server: { moduleGraph: { onFileChange(file: string): void } };
}

/** What versions 1 to 4 have. Of each two optional names, the later versions have the first. */
interface Vitest extends Project {
  projects: Project[];
  state: {
    filesMap: Map<string, unknown>;
    getFiles(): (Task & { filepath: string })[];
    getUnhandledErrors(): unknown[];
  };
  standalone?(): Promise<void>;
  init(): Promise<void>;
  globTestSpecifications?(filters: string[]): Promise<Specification[]>;
  globTestFiles(filters: string[]): Promise<Specification[]>;
  runTestSpecifications?(specifications: Specification[]): Promise<unknown>;
  runFiles(specifications: Specification[], isAll: boolean): Promise<unknown>;
  invalidateFile?(file: string): void;
  invalidates?: Set<string>;
}

interface Api {
  parseCLI(words: string[]): { filter: string[]; options: object };
  createVitest(mode: 'test', options: object): Promise<Vitest>;
}

/** Of several tests that fail, one is more often trusted already, which saves a second go. */
const BAILS_AFTER = 8;

function collect({ tasks, result }: Task, file: string, names: string[], answer: Answer): void {
  if (!tasks && result?.state === 'pass') answer.passes++;
  if (result?.state === 'fail' && (!tasks || result.errors?.length))
    answer.failures.push({ file, name: names.join(' > '), message: messageOf(result.errors?.[0]) });
  for (const task of tasks ?? []) collect(task, file, [...names, task.name], answer);
}

function forget(vitest: Vitest, file: string): void {
  if (vitest.invalidateFile) return vitest.invalidateFile(file);
  for (const { server } of vitest.projects) server.moduleGraph.onFileChange(file);
  vitest.invalidates?.add(file);
}

async function open(api: Api, args: string[], own: object): Promise<Loaded> {
  const { filter, options } = api.parseCLI(['vitest', ...args]);
  const quiet = { watch: false, reporters: [{}], reporter: undefined, silent: true, typecheck: { enabled: false } };
  const vitest = await api.createVitest('test', { ...options, ...quiet, ...own });
  await (vitest.standalone?.() ?? vitest.init());
  const all = await (vitest.globTestSpecifications?.(filter) ?? vitest.globTestFiles(filter));

  return async ({ written, files, bails }) => {
    for (const file of written) forget(vitest, file.replaceAll('\\', '/'));
    for (const { config } of [vitest, ...vitest.projects]) config.bail = bails ? BAILS_AFTER : 0;
    // A file that a bail skips would keep its last result.
    vitest.state.filesMap.clear();
    const chosen = all.filter((one) => files?.includes(resolve(one.moduleId ?? one[1] ?? '')) ?? true);
    await (vitest.runTestSpecifications?.(chosen) ?? vitest.runFiles(chosen, false));
    const failures = vitest.state.getUnhandledErrors().map((error) => ({ name: '', message: messageOf(error) }));
    const answer = { passes: 0, failures };
    for (const file of vitest.state.getFiles()) collect(file, file.filepath, [], answer);
    return answer;
  };
}

/** Vite stays up with what it has transformed. Each go gets new workers. */
export const loadVitest: Load = async (program, args) => {
  const entry = resolve(requireFor('vitest', program).resolve('vitest/package.json'), '../dist/node.js');
  const api = (await import(pathToFileURL(entry).href)) as Api;
  // Threads start sooner than processes, but some tests cannot run in one.
  const inThreads = await open(api, args, { pool: 'threads' });
  let asGiven: Loaded | undefined;
  return async (go) => {
    const answer = await (asGiven ?? inThreads)(go);
    if (asGiven || go.hasFault || answer.failures.length === 0) return answer;
    asGiven = await open(api, args, {});
    return asGiven(go);
  };
};
