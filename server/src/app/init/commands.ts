import { chooseCommands, installsOf, readPractice } from './ci/choose';
import type { Job } from './ci/job';
import type { Language } from './ci/tools';
import { javascriptToolchain } from './javascript';
import { phpToolchain } from './php';
import { pythonToolchain } from './python';
import { isSource, isTestCode, mostCommon } from '../../repo/source';
import type { Commands, ProjectFiles } from './survey';

const LANGUAGES = {
  php: { code: /\.php$/, manifest: /^composer\.json$/, toolchain: phpToolchain },
  javascript: { code: /\.([cm]?[jt]sx?|vue|svelte)$/, manifest: /^package\.json$/, toolchain: javascriptToolchain },
  python: { code: /\.py$/, manifest: /^(pyproject\.toml|setup\.py)$/, toolchain: pythonToolchain },
};

/**
 * The commands of the main language that has tests. A PHP project's `npm test` often only wraps its PHP tests, so taking
 * both would run them twice. `folder` is the project's place in the repository whose CI has these jobs.
 */
export async function detectCommands(project: ProjectFiles, jobs: readonly Job[], folder: string): Promise<Commands> {
  const names = Object.keys(LANGUAGES) as Language[];
  const byUse = mostCommon(
    project.files.filter(isSource).flatMap((path) => names.filter((name) => LANGUAGES[name].code.test(path))),
  ).map(([name]) => name as Language);
  const declared = names.filter((name) => project.find(LANGUAGES[name].manifest));
  const candidates = [...new Set([...byUse, ...declared])].filter(
    (name) => name === byUse[0] || declared.includes(name),
  );
  const practice = await readPractice(project, jobs, folder);
  const found = await Promise.all(
    candidates.map(async (name) =>
      chooseCommands(practice, name, await LANGUAGES[name].toolchain(project, installsOf(practice, name))),
    ),
  );
  const withTests = found.find(({ tests }, at) => tests && (at === 0 || hasUnitTests(project, candidates[at])));
  if (withTests) return withTests;
  if (project.find(/^go\.mod$/))
    return { setup: 'go mod download', static: ['go vet ./...'], tests: 'go test -v ./...' };
  if (project.find(/^Cargo\.toml$/)) return { setup: 'cargo fetch', static: [], tests: 'cargo test' };
  const make = /^test:/m.test(await project.text('Makefile'));
  return { static: [], ...found[0], tests: make ? 'make test' : undefined };
}

/** A scaffold's test script is often there with no test, or only with those that need a browser. */
function hasUnitTests({ files }: ProjectFiles, name: Language | undefined): boolean {
  return files.some(
    (path) => name && LANGUAGES[name].code.test(path) && isTestCode(path) && !/e2e|playwright|cypress/i.test(path),
  );
}
