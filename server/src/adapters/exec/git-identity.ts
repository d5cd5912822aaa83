import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { tryGit } from '../../repo/git';

const KEPT =
  /^(user\.(name|email)|init\.defaultbranch|safe\.directory|http\.sslcainfo|url\.https?:\/\/[^@]+\.insteadof)$/;

const quoted = (text: string): string => JSON.stringify(text);

/** Writes the global git config that commands get: the user's name and mirrors, without credentials, hooks or signing. */
export async function writeGitConfig(folder: string): Promise<string> {
  const listed = await tryGit(['config', '--global', '--includes', '--list', '-z'], { cwd: folder });
  const lines = ['[user]', 'name = Lineclear', 'email = lineclear@localhost'];
  for (const entry of listed?.split('\0') ?? []) {
    const [key = '', value = ''] = entry.split('\n');
    if (!KEPT.test(key)) continue;
    const [section, ...middle] = key.split('.');
    const name = middle.pop();
    lines.push(middle.length > 0 ? `[${section} ${quoted(middle.join('.'))}]` : `[${section}]`);
    lines.push(`${name} = ${quoted(value)}`);
  }
  const file = join(folder, 'gitconfig');
  await writeFile(file, `${lines.join('\n')}\n`);
  return file;
}
