import { rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { noticesFor } from './notices.js';

// jsonc-parser's main file is UMD, which loads its parts in a way that no bundler can follow.
const alias = { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' };
const shared = {
  alias,
  bundle: true,
  platform: 'node',
  target: 'node20',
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
      js: "import { createRequire as nodeRequire } from 'node:module'; const require = nodeRequire(import.meta.url);",
    },
  }),
  build({ ...shared, entryPoints: ['client/src/extension.ts'], outfile: 'dist/extension.cjs', external: ['vscode'] }),
]);
await writeFile('dist/NOTICES.txt', noticesFor(bundles.map(({ metafile }) => metafile)));
