import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { languageOf } from '../../languages';
import type { Interpreter } from '../../languages/language';
import { TOOLS_FOLDER } from '../../languages/strictness';
import { findProgram, PYTHON } from '../../system/programs';

export class MissingInterpreter extends Error {}

/** A PATH on which the programs of the checkout at `folder` come first. */
export function projectPath(folder: string, programs?: string): string {
  return [virtualenvOf(folder), join(folder, 'node_modules', '.bin'), programs ?? [], process.env.PATH]
    .flat()
    .join(delimiter);
}

/** How to start a check in the checkout at `folder`. */
export function interpreterFor(path: string, folder: string, programs?: string): Interpreter {
  const PATH = projectPath(folder, programs);
  const found = languageOf(path).checks?.interpreter(path, (name) => findProgram(name, PATH), folder);
  if (typeof found !== 'object')
    throw new MissingInterpreter(
      `\`${path}\` needs \`${found}\`, which is not on PATH. Install it, or write the check in another language.`,
    );
  const tools = join(folder, TOOLS_FOLDER);
  return { ...found, env: { PATH: existsSync(tools) ? tools + delimiter + PATH : PATH, ...found.env } };
}

/** The programs of a virtualenv that `setup` made, under any name. */
function virtualenvOf(folder: string): string[] {
  const name = readdirSync(folder).find((entry) => existsSync(join(folder, entry, 'pyvenv.cfg')));
  return name ? [join(folder, name, PYTHON.bin)] : [];
}
