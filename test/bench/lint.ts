import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { globSync } from 'tinyglobby';
import { lineclear, PROGRAM } from '../support/cli';
import { makeRepo } from '../support/repo';
import { report } from './clock';
import { medians } from './processes';

const CCLINT = fileURLToPath(new URL('../../node_modules/@carlrannaberg/cclint/bin/cclint.js', import.meta.url));

/** Shaped like public ones: about 7 kB, and one in twelve with an unquoted colon. */
function generatedAgent(index) {
  const trigger = index % 12 === 0 ? 'Triggers on: audit, review' : 'Use it for audits and reviews';
  const steps = Array.from(
    { length: 100 },
    (_, step) => `- Step ${step} of area ${index}: read the **code** and report on \`part_${step}\`.`,
  );
  const description = `Looks after area ${index} of the product, from its design to its tests and its docs. ${trigger}.`;
  return `---\nname: agent-${index}\ndescription: ${description}\ntools: Read, Grep, Glob\nmodel: sonnet\n---\n\n# Agent ${index}\n\n${steps.join('\n')}\n`;
}

/** With LINECLEAR_BENCH_AGENTS, the agent and skill files under that folder, repeated as often as needed. */
function agentSource() {
  const folder = process.env.LINECLEAR_BENCH_AGENTS;
  if (!folder) return { label: 'generated', textOf: generatedAgent };
  const texts = globSync('**/*.md', { cwd: folder, dot: true, absolute: true })
    .sort()
    .map((file) => readFileSync(file, 'utf8'))
    .filter((text) => /^---\r?\nname:/.test(text));
  assert.ok(texts.length > 0, `There is no agent file under ${folder}.`);
  return { label: `from ${texts.length} distinct files`, textOf: (index) => texts[index % texts.length] };
}

function agentsRepo(count, textOf) {
  const files = Array.from({ length: count }, (_, index) => [`.claude/agents/agent-${index}.md`, textOf(index)]);
  return makeRepo(Object.fromEntries(files)).root;
}

function specRepo(sections) {
  const findings = Array.from(
    { length: sections },
    (_, index) =>
      `### Part ${index}\n\n- The table is built in \`src/table.js:1\`.\n- Nothing reads an expiry date: \`grep -rn 'expir${index}' src/\` → 0 hits.\n`,
  );
  const front = '---\nblast_radius: additive\nfiles:\n  new: [src/new.js]\n---';
  const spec = `${front}\n## Findings\n${findings.join('\n')}\n## Acceptance\n1. The table lists five.\n`;
  return makeRepo({ 'src/table.js': 'export const table = [];\n', '.lineclear/specs/long.md': spec }).root;
}

export async function run() {
  const { label, textOf } = agentSource();
  const lint = (cwd) => ({ args: [PROGRAM, 'lint'], cwd });
  const [long, short] = await medians([lint(specRepo(1000)), lint(specRepo(100))]);
  report('A spec of 5,000 lines / 500', long, short, 12);
  const thousand = agentsRepo(1000, textOf);
  const withPipeline = agentsRepo(1000, textOf);
  assert.equal((await lineclear(['init'], { cwd: withPipeline })).exitCode, 0);
  const [piped, peer] = await medians([
    lint(withPipeline),
    { args: [CCLINT, 'agents'], cwd: withPipeline, exits: [0, 1] },
  ]);
  report(`1,000 agent files (${label}) and the pipeline of init, lineclear lint / cclint agents`, piped, peer, 0.5);
  const [ours, theirs] = await medians([lint(thousand), { args: [CCLINT, 'agents'], cwd: thousand, exits: [0, 1] }]);
  report(`1,000 agent files (${label}), lineclear lint / cclint agents`, ours, theirs, 0.5);
  const [many, few] = await medians([lint(agentsRepo(10_000, textOf)), lint(thousand)]);
  report('10,000 agent files / 1,000', many, few, 12);
}
