// Other users of the machine can read a program's arguments, so the memory is never one.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { parse, stringify } from 'smol-toml';
import { folderFrom } from '../../../adapters/exec/home';
import { codeList } from '../../../guidance/quote';
import { readIfExists, writeAtomically } from '../files';
import { describeMemory } from '../guidance';
import { readMemory } from '../memory';
import type { ReadySite } from '../record';

/** `-p work` or `--profile=work` */
const PROFILE_FLAG = /^(?:-p|--profile\b)/;
/** A word such as `login`, but for the commands that start a conversation. Codex refuses a profile for most others. */
const OTHER_COMMAND = /^(?!(?:e|exec|review|resume|fork)$)[a-z][a-z-]*$/;

/** Has Codex take the memory from a private profile of this site's. Where it cannot, it is told which files to read. */
export function memoryArguments(site: ReadySite, rest: string[]): string[] {
  const { serviceUser } = site.choices;
  if (serviceUser || OTHER_COMMAND.test(rest[0] ?? '') || rest.some((word) => PROFILE_FLAG.test(word))) {
    const files = codeList(site.view.memory.map(({ path }) => path));
    const order = `Before anything else, read your memory and rules, and follow them: ${files}.`;
    return ['-c', `developer_instructions=${JSON.stringify(order)}`];
  }
  const name = `lineclear-${createHash('sha256').update(site.path).digest('hex').slice(0, 10)}`;
  const file = join(folderFrom('CODEX_HOME', '.codex'), `${name}.config.toml`);
  // Codex may have saved a person's choices here.
  const profile = { ...parse(readIfExists(file) ?? ''), developer_instructions: describeMemory(readMemory(site)) };
  writeAtomically(file, stringify(profile), { mode: 0o600 });
  return ['--profile', name];
}
