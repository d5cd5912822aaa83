import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';

/** @vscode/tree-sitter-wasm holds builds of these, without their notices. Each is MIT, by its own LICENSE file. */
const TREE_SITTER_COPYRIGHTS = {
  'tree-sitter': ['2018-2024 Max Brunsfeld'],
  'tree-sitter-bash': ['2017 Max Brunsfeld'],
  'tree-sitter-c-sharp': ['2014-2023 Max Brunsfeld, Damien Guard, Amaan Qureshi, and contributors'],
  'tree-sitter-go': ['2014 Max Brunsfeld'],
  'tree-sitter-java': ['2017 Ayman Nadeem'],
  'tree-sitter-javascript': ['2014 Max Brunsfeld'],
  'tree-sitter-php': ['2017 Josh Vera, GitHub', '2019 Max Brunsfeld, Amaan Qureshi, Christian Frøystad, Caleb White'],
  'tree-sitter-python': ['2016 Max Brunsfeld'],
  'tree-sitter-ruby': ['2016 Rob Rix'],
  'tree-sitter-rust': ['2017 Maxim Sokolov'],
  'tree-sitter-tsx': ['2017 Max Brunsfeld'],
  'tree-sitter-typescript': ['2017 Max Brunsfeld'],
};

/** The MIT licence asks for the copyright line and its own terms, which are taken from that package's copy. */
function treeSitterNotice(grammars) {
  const lines = ['tree-sitter', ...grammars.map((file) => file.replace('.wasm', ''))].flatMap((name) => {
    const holders = TREE_SITTER_COPYRIGHTS[name];
    if (!holders) throw new Error(`Add the copyright line of ${name} to scripts/notices.js.`);
    return holders.map((holder) => `${name}: Copyright (c) ${holder}`);
  });
  const licence = readFileSync('node_modules/@vscode/tree-sitter-wasm/LICENSE', 'utf8');
  const terms = licence.slice(licence.indexOf('Permission is hereby granted')).replace(/^ +/gm, '').trim();
  return ['tree-sitter and its grammars (MIT), from https://github.com/tree-sitter', lines.join('\n'), terms].join(
    '\n\n',
  );
}

/** The licence of each library that these files belong to. Most ask that their text goes with every copy. */
export function noticesFor(inputs, grammars) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = [...folders].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = globSync('{licence,license,notice}*', { cwd: folder, caseSensitiveMatch: false }).sort();
    const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
    return [`${name} ${version}${license ? ` (${license})` : ''}`, ...texts].join('\n\n');
  });
  notices.push(treeSitterNotice(grammars));
  return `Lineclear contains these libraries.\n\n${[...new Set(notices)].sort().join(`\n\n${'-'.repeat(72)}\n\n`)}\n`;
}
