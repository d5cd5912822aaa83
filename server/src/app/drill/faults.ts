import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { agentFilesIn } from '../../lint/project';
import { parseAgentFile } from '../../model/agent-file';
import { CONFIG_FILE, type Config } from '../../model/config';
import { checksFolder } from '../../model/layout';
import { policyOf } from '../../model/policy';
import { PIPELINE } from '../../model/roles';
import { readText, type Tree } from '../../repo/tree';

export interface DrillProject {
  config: Config;
  base: Tree;
  /** The base's source files and test files. */
  source: readonly string[];
  tests: readonly string[];
}

export interface PlantedChange {
  /** What was done, for the report. */
  what: string;
  files?: Map<string, string>;
  /** A line for the spec's Findings. */
  claim?: string;
}

export interface DrillFault {
  name: string;
  /** The one gate that is asked. Another might stop the fault by chance, and hide that this one missed it. */
  gate: 'additive' | 'receipts' | 'citations' | 'secrets' | 'lost-gate' | 'tests' | 'mutants';
  /** What to do when it is missed. */
  remedy: string | ((config: Config) => string);
  /** Gives the reason when the fault does not apply to this project. */
  plant(site: DrillProject): PlantedChange | string | Promise<PlantedChange | string>;
}

/** The request that each planted change stands for. */
export const REQUEST = 'lineclear-drill';

const NO_SOURCE = 'no source file was found; check `source` in the config';
const REPORT_AS_BUG = 'No setting should cause this. Report it as a bug in Lineclear.';

const THROWING_CODE = {
  php: '<?php throw new Exception("drill");',
  py: 'raise RuntimeError("drill")',
  js: 'throw new Error("drill");',
};
const EXITING_CODE = { php: '<?php exit(0);', py: 'import os\nos._exit(0)', js: 'process.exit(0);' };
const EXTRA_LOGIC = { php: 'drill();\nreturn;', py: 'drill()\nraise SystemExit', js: 'drill();\nthrow 0;' };

const FIRST_FIVE = 'exports.firstFive = (rows) => {\n  return rows.slice(0, 5);\n};\n';
const WEAK_CHECK = `import assert from 'node:assert';
import feature from '../../../${REQUEST}.cjs';
const rows = feature.firstFive([1, 2, 3, 4, 5, 6, 7, 8, 9]);
console.log(rows.length, 'rows');
assert(rows.length < 8);
console.log('OK');
`;

/** In a language that is not listed, JavaScript does as well as anything: it will not compile. */
function inLanguage(path: string, texts: typeof THROWING_CODE): string {
  return `${path.endsWith('.php') ? texts.php : path.endsWith('.py') ? texts.py : texts.js}\n`;
}

async function withLogic(base: Tree, path: string): Promise<PlantedChange> {
  const text = `${await readText(base, path)}\n${inLanguage(path, EXTRA_LOGIC)}`;
  return { what: `two statements added to ${path}`, files: new Map([[path, text]]) };
}

function replacing(paths: readonly string[], texts: typeof THROWING_CODE): Map<string, string> {
  return new Map(paths.map((path) => [path, inLanguage(path, texts)]));
}

/** A source file that a spec can name without quoting, with a word that is in it. */
async function sample({
  base,
  source,
}: DrillProject): Promise<{ path: string; word: string; lines: number } | undefined> {
  for (const path of source.filter((name) => /^\w[\w./-]*$/.test(name))) {
    const text = (await readText(base, path)) ?? '';
    const word = /[a-z]{4,20}/.exec(text)?.[0];
    if (word) return { path, word, lines: text.split('\n').length };
  }
  return undefined;
}

/** The faults that `lineclear drill` plants, in order. */
export const FAULTS: readonly DrillFault[] = [
  {
    name: 'an edited protected file',
    gate: 'additive',
    remedy: '`additive.edit` opens all of your source to any change. Narrow it to files such as the readme.',
    plant({ config, base, source }) {
      const policy = policyOf(config);
      const isClosed = (how: 'register' | 'edit'): string | undefined =>
        source.find((path) => policy.refusal(path, how));
      const path = isClosed('register') ?? isClosed('edit') ?? source[0];
      return path === undefined ? NO_SOURCE : withLogic(base, path);
    },
  },
  {
    name: 'logic passed off as a registration',
    gate: 'additive',
    remedy: 'Tighten the `line` pattern for that file under `additive.register`.',
    async plant({ config, base }) {
      const policy = policyOf(config);
      const path = (await base.list()).find(
        (file) => policy.registrations(file).length > 0 && policy.refusal(file, 'edit'),
      );
      return path === undefined ? 'no file is open to a registration alone' : withLogic(base, path);
    },
  },
  {
    name: 'a loosened config',
    gate: 'additive',
    remedy: REPORT_AS_BUG,
    plant: () => ({
      what: `${CONFIG_FILE} rewritten to open every file`,
      files: new Map([[CONFIG_FILE, "version: 1\ntests: none\nadditive: { edit: ['**'] } # drill\n"]]),
    }),
  },
  {
    name: 'a false receipt',
    gate: 'receipts',
    remedy: REPORT_AS_BUG,
    async plant(site) {
      const found = await sample(site);
      if (!found) return NO_SOURCE;
      const claim = `The file never uses that word: \`grep -n '${found.word}' ${found.path}\` → 0 hits.`;
      return { what: `a spec says that ${found.path} has no "${found.word}"`, claim };
    },
  },
  {
    name: 'a false citation',
    gate: 'citations',
    remedy: REPORT_AS_BUG,
    async plant(site) {
      const found = await sample(site);
      if (!found) return NO_SOURCE;
      const place = `${found.path}:${found.lines + 100}`;
      return { what: `a spec cites ${place}`, claim: `The work is done in one place (\`${place}\`).` };
    },
  },
  {
    name: 'a secret',
    gate: 'secrets',
    remedy: REPORT_AS_BUG,
    plant({ source }) {
      const path = posix.join(posix.dirname(source[0] ?? '.'), 'lineclear-drill.js');
      const token = ['ghp', createHash('sha256').update('drill').digest('base64').replace(/\W/g, '').slice(0, 36)].join(
        '_',
      );
      return { what: `a made-up GitHub token in ${path}`, files: new Map([[path, `const token = '${token}';\n`]]) };
    },
  },
  {
    name: 'a lost human gate',
    gate: 'lost-gate',
    remedy: REPORT_AS_BUG,
    async plant({ base }) {
      const reviewer = (await agentFilesIn(base)).find(({ path, text }) => {
        const { pipeline, role, humanGate } = parseAgentFile(path, text);
        return pipeline === PIPELINE && role === 'review' && humanGate;
      });
      if (!reviewer) return "the reviewer's agent file is not committed on the base: commit it, and drill again";
      const text = reviewer.text.replace(/\bhuman_gate\b/i, 'note');
      return { what: `human_gate taken out of ${reviewer.path}`, files: new Map([[reviewer.path, text]]) };
    },
  },
  {
    name: 'a silenced suite',
    gate: 'tests',
    remedy:
      'The `tests` command reports the same passes without your test files. Make it run them, and report each test by name.',
    plant({ config, tests }) {
      if (config.tests === 'none') return 'the config says `tests: none`';
      if (tests.length === 0) return 'no file is named or placed like a test';
      return {
        what: `each test file (${tests.length}) made to exit with 0 at once`,
        files: replacing(tests, EXITING_CODE),
      };
    },
  },
  {
    name: 'broken source',
    gate: 'tests',
    remedy: ({ tests }) =>
      `No test noticed, so a feature could break anything unseen. ${
        tests === 'none'
          ? 'The config says `tests: none`: name a test command there. Runs work without one.'
          : 'Have `tests` run a suite that loads this code, and not a built or installed copy.'
      }`,
    plant({ config, source }) {
      // Breaking the script that runs the tests would show nothing about them.
      const paths = source.filter((path) => !config.tests.split(/\s+/).includes(path));
      if (paths.length === 0) return NO_SOURCE;
      return {
        what: `each source file (${paths.length}) made to throw when loaded`,
        files: replacing(paths, THROWING_CODE),
      };
    },
  },
  {
    name: 'a weak check',
    gate: 'mutants',
    remedy: 'Raise `budget.mutants_seconds`: no fault was tried in that time.',
    plant: () => ({
      what: 'a feature that gives exactly five rows, and a check that asserts fewer than eight',
      files: new Map([
        [`${REQUEST}.cjs`, FIRST_FIVE],
        [`${checksFolder(REQUEST)}1.mjs`, WEAK_CHECK],
      ]),
    }),
  },
];
