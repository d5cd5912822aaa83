import assert from 'node:assert/strict';
import { join } from 'node:path';
import { execa } from 'execa';
import { tempFolder, writeFiles } from '../support/repo';
import { editor } from './support/editor';
import { ROOT } from './support/profile';

// A line that starts with `//` names the scopes of the marked columns above it; after a dash, those that must be absent.
const SAMPLE = `
- Nothing expires: \`grep -rn 'expir' src/\` → 0 hits.
//                  ^^^^ meta.receipt.lineclear support.function.search.lineclear
//                                           ^^^^^^ constant.numeric.count.lineclear
- It is used once: \`rg -c columns\` (3 results).
//                  ^^ support.function.search.lineclear
- Try \`grep -r foo\` by hand.
//     ^^^^ - meta.receipt.lineclear
- See \`src/Table.php:309-312\`, not \`127.0.0.1:80\`.
//     ^^^^^^^^^^^^^ meta.citation.lineclear entity.name.type.path.lineclear
//                   ^^^^^^^ constant.numeric.line.lineclear
//                                  ^^^^^^^^^ - meta.citation.lineclear
- It is never set (unverified: item 1).
//                ^^^^^^^^^^^^^^^^^^^^ keyword.other.mark.lineclear

| Claim | Command | Hits |
|---|---|---|
| None | \`grep -c hook a.php\` | 0 |
//        ^^^^ support.function.search.lineclear

ESCALATE: this is in the paid tier.
// <--------- keyword.control.stop.lineclear

\`\`\`
ESCALATE: \`src/Table.php:309\`
// ^^^^^^^^^^^^^^^^^^^^^^^^^ - keyword.control.stop.lineclear meta.citation.lineclear
\`\`\`
`;

describe("the grammar, injected into the editor's own", () => {
  for (const scope of ['text.html.markdown', 'text.html.markdown.prompt']) {
    it(`colours receipts, citations and ESCALATE: in ${scope}`, async () => {
      const folder = tempFolder();
      writeFiles(folder, { 'sample.md': `// SYNTAX TEST "${scope}"\n${SAMPLE}` });
      const extensions = await editor.builtInExtensions();
      const hosts = ['markdown-basics/syntaxes/markdown', 'prompt-basics/syntaxes/prompt'].flatMap((name) => [
        '--grammar',
        join(extensions, `${name}.tmLanguage.json`),
      ]);
      const { exitCode, stdout } = await execa('vscode-tmgrammar-test', [...hosts, join(folder, 'sample.md')], {
        cwd: ROOT,
        preferLocal: true,
        reject: false,
      });
      assert.equal(exitCode, 0, stdout);
      assert.match(stdout, /✓ .*sample\.md/);
    });
  }
});
