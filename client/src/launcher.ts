import { mkdir, rename, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import type { ExtensionContext } from 'vscode';
import { shellWord } from '../../server/src/system/shell-word';

/**
 * Gives the editor's terminals a `lineclear`, for the flags that the palette lacks. It comes last on PATH, after one
 * that the person has installed. It is written at each start, since an update moves the extension and the editor.
 */
export async function offerCommandLine(context: ExtensionContext, program: string): Promise<void> {
  const folder = join(context.globalStorageUri.fsPath, 'bin');
  const [name, script] =
    process.platform === 'win32'
      ? ['lineclear.cmd', `@setlocal\r\n@set ELECTRON_RUN_AS_NODE=1\r\n@"${process.execPath}" "${program}" %*\r\n`]
      : [
          'lineclear',
          `#!/bin/sh\nELECTRON_RUN_AS_NODE=1 exec ${shellWord(process.execPath)} ${shellWord(program)} "$@"\n`,
        ];
  const draft = join(folder, `.${name}-${process.pid}`);
  await mkdir(folder, { recursive: true });
  await writeFile(draft, script, { mode: 0o755 });
  await rename(draft, join(folder, name));
  const terminals = context.environmentVariableCollection;
  terminals.description = 'Adds the `lineclear` command.';
  // `applyAtShellIntegration` is needed too, since a login shell's profile may reset PATH.
  terminals.append('PATH', delimiter + folder, { applyAtProcessCreation: true, applyAtShellIntegration: true });
}
