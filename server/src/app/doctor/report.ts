import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { release } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { stringify } from 'yaml';
import { assetPath } from '../../adapters/assets';
import { messageOf, UserError } from '../../system/errors';
import { isMapping } from '../../model/yaml';
import { stateFolder } from '../../record/home';
import type { Diagnosis } from '.';
import type { DoctorResult } from './result';
import { PLAIN_SETTINGS, redacted } from './redact-report';

/** Variables that change how agents and the network behave: `HTTPS_PROXY`, `CODEX_HOME`. Only their names are shown. */
const TELLING_VARIABLE = /^(ANTHROPIC|CLAUDE|CODEX|OPENAI|OPENCODE|LINECLEAR|XDG|SSL)_|_PROXY$|_CA_|^(CI|TMPDIR)$/i;

export const resultLine = ({ name, ok, isWarning, text }: DoctorResult): string =>
  `${isWarning ? 'warn' : ok ? 'ok  ' : 'FAIL'}  ${name}: ${text.replaceAll('\n', '\n      ')}`;

/** The config with its numbers and switches, and without its text. */
function outline(value: unknown, key = ''): unknown {
  if (Array.isArray(value)) return `${value.length} listed`;
  if (isMapping(value)) {
    if (key === 'references') return `${Object.keys(value).length} listed`;
    return Object.fromEntries(Object.entries(value).map(([name, entry]) => [name, outline(entry, name)]));
  }
  return typeof value === 'string' && !PLAIN_SETTINGS.includes(key) ? 'set' : value;
}

async function reportText({ results, project }: Diagnosis): Promise<string> {
  const { version } = JSON.parse(await readFile(assetPath('package.json'), 'utf8')) as { version: string };
  const machine = {
    lineclear: version,
    system: `${process.platform} ${release()} ${process.arch}`,
    node: process.versions.node,
    electron: process.versions.electron,
    path: process.env.PATH?.split(delimiter),
    'variables that are set': Object.keys(process.env).filter((name) => TELLING_VARIABLE.test(name)),
  };
  const sections = {
    Checks: results.map(resultLine).join('\n'),
    Machine: stringify(machine),
    Config: project ? stringify(outline(project.config)) : 'Not read.',
  };
  const parts = Object.entries(sections).map(
    ([title, text]) => `## ${title}\n\n${text.trimEnd().replace(/^/gm, '    ')}\n`,
  );
  return ['# Lineclear doctor report\n', ...parts].join('\n');
}

/** Writes a file to attach to a bug report, and gives its path. By default it is outside the project, so it is never committed. */
export async function writeReport(
  diagnosis: Diagnosis,
  file = join(stateFolder(), 'doctor-report.md'),
): Promise<string> {
  const text = await redacted(await reportText(diagnosis), diagnosis);
  const path = resolve(file);
  try {
    await mkdir(dirname(path), { recursive: true });
    // The default file is our own. One that the user names may be theirs.
    await writeFile(path, text, { flag: dirname(path) === stateFolder() ? 'w' : 'wx' });
  } catch (error) {
    throw new UserError(
      `The report was not written to ${path} (${messageOf(error)}). Name a new file after \`--report\`.`,
    );
  }
  return path;
}
