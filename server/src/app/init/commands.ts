import { javascriptCommands } from './javascript';
import { phpCommands } from './php';
import { pythonCommands } from './python';
import { isSource, mostCommon } from '../../repo/source';
import type { Commands, ProjectFiles } from './survey';

const LANGUAGES = {
  php: { code: /\.php$/, manifest: /^composer\.json$/, commands: phpCommands },
  javascript: { code: /\.([cm]?[jt]sx?|vue|svelte)$/, manifest: /^package\.json$/, commands: javascriptCommands },
  python: { code: /\.py$/, manifest: /^(pyproject\.toml|setup\.py)$/, commands: pythonCommands },
};
type Language = keyof typeof LANGUAGES;

/**
 * The commands of the main language that has tests. A PHP project's `npm test` often only wraps its PHP tests, so taking
 * both would run them twice.
 */
export async function detectCommands(project: ProjectFiles): Promise<Commands> {
  const names = Object.keys(LANGUAGES) as Language[];
  const byUse = mostCommon(
    project.files.filter(isSource).flatMap((path) => names.filter((name) => LANGUAGES[name].code.test(path))),
  ).map(([name]) => name as Language);
  const declared = names.filter((name) => project.find(LANGUAGES[name].manifest));
  const candidates = [...new Set([...byUse, ...declared])].filter(
    (name) => name === byUse[0] || declared.includes(name),
  );
  const found = await Promise.all(candidates.map((name) => LANGUAGES[name].commands(project)));
  const withTests = found.find(({ tests }) => tests);
  if (withTests) return withTests;
  if (project.find(/^go\.mod$/))
    return { setup: 'go mod download', static: ['go vet ./...'], tests: 'go test -v ./...' };
  if (project.find(/^Cargo\.toml$/)) return { setup: 'cargo fetch', static: [], tests: 'cargo test' };
  const make = /^test:/m.test(await project.text('Makefile'));
  return { static: [], ...found[0], tests: make ? 'make test' : undefined };
}
