import { cp, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { build, transform } from 'esbuild';
import { noticesFor } from './notices.js';

// jsonc-parser's main file is UMD, which loads its parts in a way that no bundler can follow.
const alias = { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' };
/** Imports each runtime by its name, in place of the module that awaits them. */
const runtimes = {
  name: 'runtimes',
  setup(bundler) {
    bundler.onLoad({ filter: /runtimes[\\/]all\.ts$/ }, async ({ path }) => {
      const files = (await readdir(dirname(path))).filter((name) => name.endsWith('.runtime.ts'));
      const entries = files.map((file, index) => `'${basename(file, '.runtime.ts')}': runtime${index}`);
      const contents = `${files.map((file, index) => `import runtime${index} from './${file}';`).join('')}
        import { RUNTIME_KINDS } from '../../workflows/names';
        const found = { ${entries.join()} };
        export const RUNTIMES = Object.fromEntries(RUNTIME_KINDS.map((kind) => [kind, found[kind]]));`;
      return { contents };
    });
  },
};
const shared = {
  alias,
  plugins: [runtimes],
  bundle: true,
  platform: 'node',
  target: 'node20',
  // Node reads a bundle at each start. Names stay, since errors and stack traces show them.
  minifyWhitespace: true,
  sourcemap: 'linked',
  metafile: true,
  logLevel: 'warning',
};

/** Writes one of the command line's chunks as the function that server/src/cli/chunks.ts calls. */
async function writeChunk({ path, text }) {
  const { code, map } = await transform(text, {
    format: 'cjs',
    platform: 'node',
    target: shared.target,
    minifyWhitespace: true,
    sourcemap: 'external',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'importMetaUrl' },
    banner: '(function (module, require, importMetaUrl) {"use strict";',
    footer: `})\n//# sourceMappingURL=${basename(path)}.map`,
  });
  await Promise.all([writeFile(path, code), writeFile(`${path}.map`, map)]);
}

await rm('dist', { recursive: true, force: true });
await mkdir('dist/chunks', { recursive: true });
const bundles = await Promise.all([
  // Split, so that a command loads only its own code. esbuild splits only ES modules.
  build({
    ...shared,
    entryPoints: ['server/src/cli/command-line.ts'],
    outdir: 'dist/chunks',
    entryNames: '[name]-[hash]',
    format: 'esm',
    splitting: true,
    sourcemap: 'inline',
    write: false,
  }),
  // One CommonJS file loads in half the time that the same code takes as modules.
  build({ ...shared, entryPoints: ['server/src/cli/hook-main.ts'], outfile: 'dist/hook.cjs' }),
  build({ ...shared, entryPoints: ['server/src/gates/mutants/warm/driver/main.ts'], outfile: 'dist/warm-runner.cjs' }),
  build({ ...shared, entryPoints: ['client/src/extension.ts'], outfile: 'dist/extension.cjs', external: ['vscode'] }),
]);
const chunks = bundles[0].outputFiles;
const first = chunks.map(({ path }) => basename(path)).find((name) => name.startsWith('command-line-'));
await Promise.all([
  ...chunks.map(writeChunk),
  build({
    ...shared,
    entryPoints: ['server/src/cli/main.ts'],
    outfile: 'dist/lineclear.js',
    format: 'esm',
    define: { COMMAND_LINE_CHUNK: JSON.stringify(`./${first}`) },
  }),
]);

// Tree-sitter is copied, since it finds its WebAssembly by its own file's name. So is each grammar that a language names.
const treeSitter = 'node_modules/@vscode/tree-sitter-wasm/wasm';
const names = (await readdir('server/src/languages')).filter((name) => name.endsWith('.ts'));
const modules = names.map((name) => readFile(`server/src/languages/${name}`, 'utf8'));
const grammars = (await Promise.all(modules)).join().match(/tree-sitter-[\w-]+\.wasm/g);
for (const file of ['tree-sitter.js', 'tree-sitter.wasm', ...grammars])
  await cp(`${treeSitter}/${file}`, `dist/tree-sitter/${file.replace(/\.js$/, '.cjs')}`);

await cp('server/src/gates/mutants/warm/driver/lineclear_warm.py', 'dist/python/lineclear_warm.py');

const bundled = bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs));
await writeFile('dist/NOTICES.txt', noticesFor([...bundled, treeSitter], grammars));
