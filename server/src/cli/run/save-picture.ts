import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { UserError } from '../../system/errors';
import { loadPageData } from '../../view/picture/facts';
import { page, picture } from '../../view/picture/page';
import { findReadableRun } from '../../app/run/find';
import { terminalCommand } from '../../system/command-names';

export async function savePicture(name: string | undefined, file: string): Promise<void> {
  if (name === undefined) throw new UserError(`Name the run to save: ${terminalCommand('runs RUN --html FILE')}.`);
  const found = await findReadableRun(name);
  const text = page(`${found.state.started.request.title} · Lineclear`, picture(await loadPageData(found, false)));
  await mkdir(dirname(resolve(file)), { recursive: true });
  await writeFile(file, text);
  console.log(`Saved ${found.run} as ${resolve(file)}`);
}
