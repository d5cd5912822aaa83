// Each kind of part is one new module and one registration: a copy of this source gains one of each, and is compiled and run.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { parse, stringify } from 'yaml';
import { additiveGate } from '../../server/src/gates/additive';
import { describeVerdict } from '../../server/src/record/verdict';
import { ROOT } from '../editor/support/profile';
import { tempFolder, writeFiles } from '../support/repo';
import { FEATURE } from '../support/sample';
import { scriptedProject } from '../support/scripted';
import { subjectOf } from '../support/subject';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');

/** The new module, its text, the one file that registers it, and the replacements made there. */
const PARTS = {
  gate: [
    'gates/licence.gate.ts',
    `import type { Gate } from '../engine/gate';
import { failed } from '../record/verdict';

const licenceGate: Gate = async ({ head }) =>
  (await head.read('LICENSE')) ? { outcome: 'clear', evidence: 'There is a licence.' } : failed([{ message: 'No licence.' }]);

export default licenceGate;
`,
    'workflows/stages.ts',
    ["'secrets', 'lost-gate'", "$&, 'licence'"],
  ],
  language: [
    'languages/csharp.ts',
    `import { slashStarComment, type Language } from './language';
import { treeSitter } from './tree-sitter';

export const csharp: Language = {
  extensions: 'cs',
  read: treeSitter({ file: 'tree-sitter-c-sharp.wasm', types: { function: 'method_declaration', comment: 'comment' } }),
  commentOut: slashStarComment,
};
`,
    'languages/index.ts',
    [/^import \{ go \}/m, "import { csharp } from './csharp';\n$&"],
    [/java,\s+rust/, '$&, csharp'],
  ],
  runtime: [
    'adapters/runtimes/aider.runtime.ts',
    `import type { Runtime } from './runtime';

const aider: Runtime = {
  title: 'Aider',
  program: 'an-absent-aider',
  install: 'pipx install aider-chat',
  tested: '1.0.0',
  ciKeys: [],
  certificateVariables: [],
  privatePaths: () => [],
  vendor: () => 'aider',
  signIn: () => ({ variables: [], keys: [], access: {} }),
  environment: () => ({}),
  checkSignIn: () => Promise.resolve({ endpoint: undefined }),
  before: () => undefined,
  invoke: () => ({ command: ['an-absent-aider'], env: {} }),
  reader: (transcript) => ({ event: (event) => (transcript.text += String(event)) }),
};

export default aider;
`,
    'workflows/names.ts',
    ["'codex', 'opencode'", "$&, 'aider'"],
  ],
  workflow: [
    'workflows/audit.ts',
    `import { STAGE } from './stages';
import type { Workflow } from './workflow';

export const audit: Workflow = {
  stages: [STAGE.preflight, { ...STAGE.prove, commits: false, rounds: [['secrets'], ['tests']], mendedBy: 'person' }],
  reportOnly: { command: 'prove', clearReason: 'The audit is clear.', advice: 'audit again' },
};
`,
    'workflows/index.ts',
    [/^import \{ calibration \}/m, "import { audit } from './audit';\n$&"],
    ['  run: feature,\n', '$&  audit,\n'],
  ],
};

function filesOf([module, text, registry, ...replacements]) {
  const before = read(`server/src/${registry}`);
  const after = replacements.reduce((source, [from, to]) => source.replace(from, to), before);
  assert.notEqual(after, before);
  return { [`server/src/${module}`]: text, [`server/src/${registry}`]: after };
}

describe('a copy of the source with a new gate, language, runtime and workflow', () => {
  const copy = tempFolder('source');
  const inCopy = execa({ cwd: copy, preferLocal: true, reject: false, all: true });
  const evaluate = async (code) => (await inCopy('node', ['--import', 'tsx', '--input-type=module', '-e', code])).all;
  const lineclear = (project, ...args) =>
    execa(process.execPath, [join(copy, 'dist/lineclear.js'), ...args], {
      cwd: project.cwd,
      reject: false,
      extendEnv: false,
      env: { PATH: process.env.PATH, HOME: tempFolder('home'), LINECLEAR_HOME: tempFolder('state') },
    });

  before(async () => {
    for (const path of ['client', 'server', 'scripts', 'package.json', 'tsconfig.json'])
      cpSync(join(ROOT, path), join(copy, path), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
    writeFiles(copy, Object.assign({}, ...Object.values(PARTS).map(filesOf)));
    const built = await inCopy('node', ['--preserve-symlinks', 'scripts/build.js']);
    assert.equal(built.exitCode, 0, built.all);
  });

  it('passes the type checker', async () => {
    const { exitCode, all } = await inCopy('tsc');
    assert.equal(exitCode, 0, all);
  });

  it('blocks at the new gate', async () => {
    const project = scriptedProject();
    project.repo.git('checkout', '-q', '-b', 'work');
    project.repo.commit(FEATURE);
    const { gate, reason } = JSON.parse((await lineclear(project, 'prove', '--json')).stdout);
    assert.deepEqual([gate, reason], ['licence', 'No licence.']);
  });

  it('reads the new language', async () => {
    const found = await evaluate(`
      import { symbolsOf } from './server/src/languages/symbols.ts';
      const { definitions } = await symbolsOf('A.cs', 'class A { void Shout() {} /* void Whisper() {} */ }');
      console.log(definitions.map(({ name }) => name).join());`);
    assert.equal(found, 'Shout');
  });

  it('takes the new runtime in a config, and looks for its program', async () => {
    const project = scriptedProject();
    project.repo.write({ '.lineclear/config.local.yml': 'runtimes: { default: aider }\n' });
    assert.match((await lineclear(project, 'doctor')).stdout, /pipx install aider-chat/);
  });

  it('follows the new workflow', async () => {
    const steps = await evaluate(`
      import { decide } from './server/src/engine/decide.ts';
      import { apply, fold } from './server/src/record/fold.ts';
      const state = fold([{ type: 'started', job: 'audit' }]);
      while (state.status === 'running') {
        const { event, gate } = decide(state);
        if (gate) console.log(gate);
        apply(state, event ?? { type: 'judged', stage: state.stage, gate, verdict: { outcome: 'clear' } });
      }
      console.log(state.stop.reason);`);
    assert.equal(steps, 'contract\npreflight\nsecrets\ntests\nThe audit is clear.');
  });
});

describe("this repository's own config", () => {
  const { additive } = parse(read('.lineclear/config.yml'));
  const base = Object.fromEntries(additive.register.map((path) => [path, read(path)]));
  const files = `{ new: ["**"], register: [${additive.register}] }`;
  const spec = `---\nrequest: feature\nblast_radius: additive\nfiles: ${files}\n---\n# A\n\n## Acceptance\n1. It works.\n`;
  const judge = async (head) => additiveGate(await subjectOf({ base, head, spec, config: stringify({ additive }) }));

  for (const [kind, part] of Object.entries(PARTS)) {
    it(`clears a new ${kind} and its registration`, async () => {
      const verdict = await judge(filesOf(part));
      assert.equal(verdict.outcome, 'clear', describeVerdict(verdict));
    });
  }

  it('blocks a new gate that drops an old one', async () => {
    const verdict = await judge(filesOf([...PARTS.gate, ["['real-path'],\n", '']]));
    assert.equal(verdict.findings[0].file, 'server/src/workflows/stages.ts');
  });
});
