// Starting a thread takes vitest longer than most test files do. It has a mode for one thread, in which it loads the
// project's modules anew for each file. These keep such threads from one go to the next.
import { EventEmitter } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { importFile } from './loaded';

interface Message {
  type?: string;
  __vitest_worker_request__?: true;
}

/** As vitest's `PoolWorker`. */
interface Thread {
  name: string;
  on(event: string, listener: (...args: unknown[]) => void): unknown;
  send(message: Message): void;
  start(): Promise<void>;
  stop(): Promise<void>;
  deserialize(data: unknown): unknown;
}

interface Needs {
  project: { name: string };
  environment: unknown;
}

export type ThreadClass = new (needs: Needs) => Thread;

/** A thread, and whom it tells its events. */
interface Kept {
  thread: Thread;
  user?: EventEmitter;
}

/** Stands for one start of a thread. It answers the message to stop by itself, and for an idle thread that to start. */
class Lease extends EventEmitter implements Thread {
  readonly name = 'threads';
  private kept?: Kept;
  private wasIdle = false;
  private isDone = false;

  constructor(
    private readonly idle: Set<Kept>,
    private readonly create: () => Thread,
  ) {
    super();
  }

  async start(): Promise<void> {
    // The thread of the file before this is just being given back.
    await setImmediate();
    const [kept = { thread: this.create() }] = this.idle;
    this.kept = Object.assign(kept, { user: this });
    this.wasIdle = this.idle.delete(kept);
    if (this.wasIdle) return;
    await kept.thread.start();
    for (const event of ['message', 'error', 'exit'])
      kept.thread.on(event, (...args) => {
        if (event !== 'message') this.idle.delete(kept);
        if (kept.user?.listenerCount(event)) kept.user.emit(event, ...args);
      });
  }

  /** A thread that was not asked to stop has failed. */
  async stop(): Promise<void> {
    if (this.kept && this.isDone) this.idle.add(this.kept);
    else await this.kept?.thread.stop();
  }

  send(message: Message): void {
    const type = message.__vitest_worker_request__ && message.type;
    this.isDone ||= type === 'stop';
    if (type !== 'stop' && !(type === 'start' && this.wasIdle)) return this.kept?.thread.send(message);
    const answer = { __vitest_worker_response__: true, type: this.isDone ? 'stopped' : 'started' };
    queueMicrotask(() => this.emit('message', answer));
  }

  deserialize(data: unknown): unknown {
    return data;
  }
}

/** The options for version 4 and later. */
function keptInPool(Class: ThreadClass): object {
  const idle = new Map<string, Set<Kept>>();
  function createPoolWorker(needs: Needs): Thread {
    const kind = JSON.stringify([needs.project.name, needs.environment]);
    const ofKind = idle.get(kind) ?? new Set();
    idle.set(kind, ofKind);
    return new Lease(ofKind, () => new Class(needs));
  }
  return { pool: { name: 'kept', createPoolWorker }, fsModuleCache: false };
}

interface Task {
  config: { poolOptions?: { threads?: { isolate?: boolean } } };
}

interface Tinypool {
  options: { isolateWorkers?: boolean };
  run(task: Task, options: unknown): Promise<unknown>;
  recycleWorkers(): Promise<void>;
}

/** The options up to version 3. The pool is told not to isolate, so that it keeps its threads. The threads are told to. */
function keptInTinypool(pool: Tinypool): object {
  const [run, recycle] = [Reflect.get(pool, 'run'), Reflect.get(pool, 'recycleWorkers')];
  pool.recycleWorkers = function () {
    return this.options.isolateWorkers ? recycle.call(this) : Promise.resolve();
  };
  pool.run = function (task, options) {
    const { config } = task;
    const poolOptions = { ...config.poolOptions, threads: { ...config.poolOptions?.threads, isolate: true } };
    return run.call(this, { ...task, config: { ...config, poolOptions } }, options);
  };
  return { pool: 'threads', poolOptions: { threads: { isolate: false } } };
}

/** The options with which the vitest at `entry` keeps its threads. */
export async function keptThreads(Class: ThreadClass | undefined, entry: string): Promise<object> {
  if (Class) return keptInPool(Class);
  const manifest = createRequire(entry).resolve('tinypool/package.json');
  const { main } = JSON.parse(readFileSync(manifest, 'utf8')) as { main: string };
  const { Tinypool } = (await importFile(join(manifest, '..', main))) as { Tinypool: { prototype: Tinypool } };
  return keptInTinypool(Tinypool.prototype);
}

const FORGETS = `import { createRequire } from 'node:module';
const { ctx, environment, evaluatedModules: modules } = globalThis.__vitest_worker__;
const firsts = (globalThis.__vitest_lineclear__ ??= {});
const first = (firsts[environment.name] ??= { env: { ...process.env }, globals: new Set(Object.keys(globalThis)) });
for (const name of Object.keys(globalThis))
  if (!first.globals.has(name) && !name.startsWith('__vitest')) Reflect.deleteProperty(globalThis, name);
for (const name of Object.keys(process.env)) if (!(name in first.env)) delete process.env[name];
Object.assign(process.env, first.env);
const { cache } = createRequire(import.meta.url);
for (const file of Object.keys(cache)) if (!/node_modules|\\.node$/.test(file)) delete cache[file];
for (const file of ctx.invalidates ?? []) modules?.getModulesByFile(file)?.forEach((one) => modules.invalidateModule(one));`;

/**
 * Has a thread drop, before each test file, what it would keep by itself: new globals and variables, the project's files
 * that `require` loaded, and from version 5 those that changed.
 */
export function forgettingSetupFile(root: string): string {
  const file = `${root}/.lineclear-setup.mjs`;
  writeFileSync(file, FORGETS);
  return file;
}
