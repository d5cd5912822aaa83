import { join } from 'node:path';
import { PLUGIN, spec, SPEC_PATH } from '../lsp/fixture';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';
import { describeInEditor } from './support/editor';

describeInEditor('diagnostics in the real editor', 'host/diagnostics.ts', () => {
  const plugin = makeRepo({ ...PLUGIN, [SPEC_PATH]: spec(), 'notes.md': 'Nothing reads `_expires` today.\n' });
  const plans = makeRepo({
    '.vscode/settings.json': '{ "lineclear.planFolders": ["specs"] }',
    'specs/001/plan.md': "Nothing reads it: `grep -rn '_expires' src/` → 0 hits.\n",
    'src/expiry.js': '_expires\n',
  });
  const folder = tempFolder();
  writeFiles(folder, {
    'two.code-workspace': JSON.stringify({ folders: [{ path: plugin.root }, { path: plans.root }] }),
  });
  return join(folder, 'two.code-workspace');
});
