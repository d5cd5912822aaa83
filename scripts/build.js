import { cp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { noticesFor } from './notices.js';

// jsonc-parser's main file is UMD, which loads its parts in a way that no bundler can follow.
const alias = { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' };
const shared = {
  alias,
  bundle: true,
  platform: 'node',
  target: 'node20',
  // Node reads a bundle at each start. Names stay, since errors and stack traces show them.
  minifyWhitespace: true,
  sourcemap: 'linked',
  metafile: true,
  logLevel: 'warning',
};

await rm('dist', { recursive: true, force: true });
const bundles = await Promise.all([
  build({
    ...shared,
    entryPoints: { lineclear: 'server/src/cli/main.ts' },
    outdir: 'dist',
    // Split, so that a command loads only its own code. Bundled CommonJS libraries still need `require`.
    format: 'esm',
    splitting: true,
    banner: {
      js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);",
    },
  }),
  // One CommonJS file loads in half the time that the same code takes as modules.
  build({ ...shared, entryPoints: ['server/src/cli/hook-main.ts'], outfile: 'dist/hook.cjs' }),
  build({ ...shared, entryPoints: ['client/src/extension.ts'], outfile: 'dist/extension.cjs', external: ['vscode'] }),
]);

// Tree-sitter is copied, since it finds its WebAssembly by its own file's name. So is each grammar that a language names.
const treeSitter = 'node_modules/@vscode/tree-sitter-wasm/wasm';
const names = (await readdir('server/src/languages')).filter((name) => name.endsWith('.ts'));
const modules = names.map((name) => readFile(`server/src/languages/${name}`, 'utf8'));
const grammars = (await Promise.all(modules)).join().match(/tree-sitter-[\w-]+\.wasm/g);
for (const file of ['tree-sitter.js', 'tree-sitter.wasm', ...grammars])
  await cp(`${treeSitter}/${file}`, `dist/tree-sitter/${file.replace(/\.js$/, '.cjs')}`);

const bundled = bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs));
await writeFile('dist/NOTICES.txt', noticesFor([...bundled, treeSitter], grammars));
