import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';

/** The licence of each library that these files belong to. Most ask that their text goes with every copy. */
export function noticesFor(inputs, grammars) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = [...folders].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = globSync('{licence,license,notice}*', { cwd: folder, caseSensitiveMatch: false }).sort();
    const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
    return [`${name} ${version}${license ? ` (${license})` : ''}`, ...texts].join('\n\n');
  });
  const parsers = ['tree-sitter', ...grammars.map((file) => file.replace('.wasm', ''))].join(', ');
  notices.push(`@vscode/tree-sitter-wasm holds builds of ${parsers} (MIT), from https://github.com/tree-sitter.`);
  return `Lineclear contains these libraries.\n\n${[...new Set(notices)].sort().join(`\n\n${'-'.repeat(72)}\n\n`)}\n`;
}
