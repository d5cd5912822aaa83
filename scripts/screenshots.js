// Takes the pictures of the README and the docs again, from the test that drives the packaged extension.
import { copyFile, mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';

const THEMES = { finished: 'dark', escalation: 'light', 'false-statements': 'light' };

const folder = await mkdtemp(join(tmpdir(), 'lineclear-screenshots-'));
const env = { LINECLEAR_SCREENSHOTS: folder };
await execa('mocha', [join('test', 'editor', 'packaged.test.ts')], { env, preferLocal: true, stdio: 'inherit' });
await mkdir('media/screenshots', { recursive: true });
for (const [name, theme] of Object.entries(THEMES)) {
  await copyFile(join(folder, `${name}-${theme}.png`), `media/screenshots/${name}.png`);
}
await rm(folder, { recursive: true });
