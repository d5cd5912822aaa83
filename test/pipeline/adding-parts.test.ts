import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { additiveGate } from '../../server/src/gates/additive';
import { describeVerdict } from '../../server/src/record/verdict';
import { ROOT } from '../editor/support/profile';
import { subjectOf } from '../support/subject';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const { additive } = parse(read('.lineclear/config.yml'));
const registries = additive.register.map((entry) => entry.file ?? entry);
const base = Object.fromEntries(registries.map((path) => [path, read(path)]));

/** Each is a new file, and for each table the line that it follows and the line itself. */
const PARTS = {
  rule: ['lint/rules/stale-link.ts', 'staleLink', { 'lint/rules/index.ts': ['  format,', '  staleLink,'] }],
  runtime: [
    'adapters/runtimes/aider.ts',
    'aider',
    { 'adapters/runtimes/registry.ts': ['  codex,', '  aider,'] },
    'RUNTIME',
  ],
  forge: [
    'adapters/forges/gitlab.ts',
    'gitlab',
    { 'adapters/forges/index.ts': ['  local: localForge,', '  gitlab,'] },
    'FORGE',
  ],
};

function headOf([file, name, tables, kinds]) {
  const head = { [file]: `export const ${name} = {};\n` };
  for (const [table, [before, line]] of Object.entries(tables)) {
    const imported = table.startsWith('workflows/')
      ? ''
      : `import { ${name} } from './${/([\w-]+)\.ts/.exec(file)[1]}';\n`;
    head[table] = imported + read(`server/src/${table}`).replace(`${before}\n`, `$&${line}\n`);
  }
  if (kinds)
    head['workflows/names.ts'] = read('server/src/workflows/names.ts').replace(`${kinds}_KINDS = [`, `$&'${name}', `);
  return Object.fromEntries(Object.entries(head).map(([path, text]) => [`server/src/${path}`, text]));
}

async function judge(head) {
  const files = `{ new: ["**"], register: [${registries}] }`;
  const spec = `---\nrequest: feature\nblast_radius: additive\nfiles: ${files}\n---\n# A\n\n## Acceptance\n1. It works.\n`;
  return additiveGate(await subjectOf({ base, head, spec, config: stringify({ additive }) }));
}

describe("this repository's own config", () => {
  for (const [kind, part] of Object.entries(PARTS)) {
    it(`clears a new ${kind} and its registration`, async () => {
      const verdict = await judge(headOf(part));
      assert.equal(verdict.outcome, 'clear', describeVerdict(verdict));
    });
  }

  it('blocks a new rule that drops an old one', async () => {
    const head = headOf(PARTS.rule);
    const index = 'server/src/lint/rules/index.ts';
    const verdict = await judge({ ...head, [index]: head[index].replace('  lostGate,\n', '') });
    assert.equal(verdict.findings[0].file, index);
  });
});
