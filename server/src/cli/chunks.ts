// Loads the chunks that scripts/build.js makes. Compiling them takes longer than most commands' own work, so V8's
// compiled code is kept. It is kept only beside the chunks: whoever can write it there can write the program too.

import { attempt } from '../system/attempt';
import { setFlag, tune, withUsualFlags } from '../system/v8-flags';

// An `import` of one of Node's modules would also load all that the module loads on demand.
const fs = process.getBuiltinModule('node:fs');
const path = process.getBuiltinModule('node:path');
const { Script } = process.getBuiltinModule('node:vm');

type Compiled = InstanceType<typeof Script>;
type Require = (name: string) => unknown;
type Chunk = (module: { exports: unknown }, require: Require, importMetaUrl: string) => void;

const ENGINE = `${process.version}-${process.versions.v8}-${process.arch}`;

/** A `require` for the program at `url`. `./NAME` is one of its chunks, and any other name one of Node's modules. */
export function chunkLoader(url: string): Require {
  // V8 first compiles a regular expression for its interpreter, which takes many times as long for the linter's large ones.
  tune('--regexp-tier-up-ticks=1', '--regexp-tier-up-ticks=0');
  const folder = path.dirname(process.getBuiltinModule('node:url').fileURLToPath(url));
  const loaded = new Map<string, unknown>();
  function runChunk(name: string): unknown {
    const module = { exports: {} };
    const kept = path.join(folder, 'compiled', ENGINE, `${name}.bin`);
    const script = withUsualFlags(() => compile(path.join(folder, 'chunks', name), kept));
    (script.runInThisContext() as Chunk)(module, load, url);
    return module.exports;
  }
  function load(name: string): unknown {
    if (!loaded.has(name)) loaded.set(name, name.startsWith('./') ? runChunk(name) : builtIn(name));
    return loaded.get(name);
  }
  return load;
}

/** A bundled library may try for an optional package, as js-yaml does for esprima. None is taken from the folders above. */
function builtIn(name: string): object {
  const found = withUsualFlags(() => process.getBuiltinModule(name));
  if (!found) throw new Error(`Cannot find module '${name}'`);
  return found;
}

/** A chunk's name holds a hash of its text, and V8 refuses code that another version or other flags made. */
function compile(filename: string, kept: string): Compiled {
  const source = fs.readFileSync(filename, 'utf8');
  const cachedData = attempt(() => fs.readFileSync(kept));
  if (!cachedData) return attempt(() => compileAndKeep(source, filename, kept)) ?? new Script(source, { filename });
  const script = new Script(source, { filename, cachedData });
  if (script.cachedDataRejected && !hasNodeOptions()) attempt(() => fs.rmSync(kept));
  return script;
}

const hasNodeOptions = (): boolean => process.execArgv.length > 0;

/** Throws where the program's folder cannot be written. */
function compileAndKeep(source: string, filename: string, kept: string): Compiled | undefined {
  if (hasNodeOptions()) return undefined;
  fs.mkdirSync(path.dirname(kept), { recursive: true, mode: 0o755 });
  fs.accessSync(path.dirname(kept), fs.constants.W_OK);
  // Left alone, V8 compiles a function at its first call, and the next command may call others.
  setFlag('--no-lazy');
  const script = attempt(() => new Script(source, { filename }));
  setFlag('--lazy');
  if (!script) return undefined;
  const draft = `${kept}.${process.pid}`;
  try {
    // V8 does not notice damage, so the file gets its name only when it is whole on the disk.
    fs.writeFileSync(draft, script.createCachedData(), { flag: 'wx', mode: 0o644, flush: true });
    fs.renameSync(draft, kept);
  } finally {
    fs.rmSync(draft, { force: true });
  }
  return script;
}
