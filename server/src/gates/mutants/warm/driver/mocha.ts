import childProcess, { type SpawnOptions } from 'node:child_process';
import type { EventEmitter } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { register, syncBuiltinESMExports } from 'node:module';
import { dirname, join, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { REQUESTS_FD, type Answer } from '../protocol';
import { endingIn, importFile, messageOf, requireFor, type Load } from './loaded';

interface Mocha {
  options: { file?: string[]; grep?: unknown; fgrep?: unknown };
  files: string[];
  suite: EventEmitter;
  loadFilesAsync?: () => Promise<void>;
  run(done: () => void): unknown;
  dispose?(): void;
}

interface MochaClass {
  new (options: object): Mocha;
  prototype: Mocha;
}

/** An ES module cannot be dropped. Each of the project's gets the number of the go from the test file that imports it. */
const FRESH_MODULES = `let go = '';
export async function resolve(specifier, context, next) {
  go = /[?&]lineclear=(\\d+)/.exec(specifier)?.[1] ?? go;
  const found = await next(specifier, context);
  if (!found.url.startsWith('file:') || /\\/node_modules\\/|[?&]lineclear=/.test(found.url)) return found;
  const url = new URL(found.url);
  url.searchParams.set('lineclear', go);
  return { ...found, url: url.href };
}`;

function isModule(file: string): boolean {
  if (/\.[cm][jt]s$/.test(file)) return /\.m[jt]s$/.test(file);
  const [folder, manifest] = [dirname(file), join(dirname(file), 'package.json')];
  if (!existsSync(manifest)) return folder !== file && isModule(folder);
  return /"type"\s*:\s*"module"/.test(readFileSync(manifest, 'utf8'));
}

/** For Node's own flags, mocha starts itself again. This has it start the driver, and gives the way to undo that. */
function redirectRestart(driver: string, home: string): () => void {
  const { spawn } = childProcess;
  const set = (to: unknown): void => {
    Object.assign(childProcess, { spawn: to });
    syncBuiltinESMExports();
  };
  set((program: string, args: string[], options: SpawnOptions) => {
    const at = args.findIndex((arg) => arg.startsWith(home + sep));
    if (at < 0) return spawn(program, args, options);
    const [script = '', ...rest] = args.slice(at);
    const words = [...args.slice(0, at), driver, 'mocha', script, ...rest];
    return spawn(program, words, { stdio: [0, 1, 2, REQUESTS_FD] });
  });
  return () => set(spawn);
}

/** Mocha's own program reads the settings, loads what they require and finds the files. It is stopped before it runs them. */
async function configured(Class: MochaClass, home: string, program: string, args: string[]): Promise<Mocha> {
  const { bin } = JSON.parse(readFileSync(join(home, 'package.json'), 'utf8')) as { bin: Record<string, string> };
  const isRestarted = /(_mocha|cli\.js)$/.test(program);
  const script = isRestarted && !bin._mocha ? program : join(home, bin[isRestarted ? '_mocha' : 'mocha'] ?? '');
  const undo = redirectRestart(process.argv[1] ?? '', home);
  const own = Object.getOwnPropertyDescriptors(Class.prototype);
  const mocha = await new Promise<Mocha>((found, reject) => {
    Class.prototype.loadFilesAsync = () => Promise.resolve();
    Class.prototype.run = function (this: Mocha) {
      found(this);
    };
    process.argv = [process.execPath, script, ...args];
    importFile(script).catch(reject);
  });
  Object.defineProperties(Class.prototype, own);
  undo();
  return mocha;
}

function runLoaded(mocha: Mocha): Promise<void> {
  return new Promise<void>((done) => void mocha.run(done)).finally(() => mocha.dispose?.());
}

const reporterInto = (answer: Answer) =>
  function (runner: EventEmitter): void {
    runner.on('pass', () => answer.passes++);
    runner.on('fail', (test: { file?: string; type: string; title: string; titlePath(): string[] }, error: unknown) =>
      answer.failures.push({
        file: test.file,
        name: test.titlePath().join(' › '),
        title: test.type === 'test' ? test.title : undefined,
        message: messageOf(error),
      }),
    );
  };

/** The project's modules are loaded anew for each go. Those of its packages, and the globals, stay. */
export const loadMocha: Load = async (program, args) => {
  const require = requireFor('mocha', program);
  const home = dirname(require.resolve('mocha/package.json'));
  const loaded = (await importFile(require.resolve('mocha'))) as { default: MochaClass };
  const root = process.cwd();
  const { options, files: found } = await configured(loaded.default, home, program, args);
  const all = found.map((file) => resolve(file));
  const always = (options.file ?? []).map((file) => resolve(file));
  const modules = new Set(all.filter(isModule));
  if (modules.size > 0) register(`data:text/javascript,${encodeURIComponent(FRESH_MODULES)}`);
  const isOwn = (path: string): boolean => path.startsWith(root + sep) && !path.includes(`${sep}node_modules${sep}`);
  let goes = 0;

  return async ({ files, titles, bails }) => {
    for (const path of Object.keys(require.cache).filter(isOwn)) Reflect.deleteProperty(require.cache, path);
    const answer: Answer = { passes: 0, failures: [] };
    const only = titles && !options.grep && !options.fgrep && { grep: new RegExp(endingIn(titles)) };
    const mocha = new loaded.default({
      ...options,
      ...only,
      bail: bails,
      parallel: false,
      reporter: reporterInto(answer),
    });
    goes++;
    for (const file of all.filter((one) => always.includes(one) || (files?.includes(one) ?? true))) {
      mocha.suite.emit('pre-require', globalThis, file, mocha);
      try {
        const exported: unknown = modules.has(file)
          ? await import(`${pathToFileURL(file).href}?lineclear=${goes}`)
          : require(file);
        mocha.suite.emit('require', exported, file, mocha);
      } catch (error) {
        return { passes: 0, failures: [{ file, name: '', message: messageOf(error) }] };
      }
      mocha.suite.emit('post-require', globalThis, file, mocha);
    }
    await runLoaded(mocha);
    return answer;
  };
};
