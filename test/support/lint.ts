import { lintPage } from '../../server/src/lint/lint';
import { kindOf, openPage } from '../../server/src/lint/page';
import { parseConfig } from '../../server/src/model/config';
import { PIPELINE, ROLE_CONTRACTS } from '../../server/src/model/roles';

export const MINIMAL_CONFIG = 'version: 1\ntests: none\n';

export const configWith = (more = '') => parseConfig(MINIMAL_CONFIG + more).config;

export const treeOf = (files) => ({
  list: async () => Object.keys(files),
  read: async (path) => (typeof files[path] === 'string' ? Buffer.from(files[path]) : undefined),
});

/** One file's problems under these rules. */
export const problemsOf = (path, text, only, context = {}) =>
  lintPage(openPage(path, text, kindOf(path, text) ?? 'plan'), { references: new Map(), ...context }, only);

export async function applyFix(text, problem) {
  const [{ span, text: inserted }] = await problem.fixes[0].edits();
  return text.slice(0, span.start) + inserted + text.slice(span.end);
}

export const agentText = ({
  name,
  pipeline = PIPELINE,
  stage,
  humanGate = 'none',
  gates = [],
  body = 'Do the work.',
}) =>
  `---\nname: ${name}\ndescription: One stage.\nmetadata:\n  pipeline: ${pipeline}\n  stage: ${stage}\n  human_gate: ${humanGate}\n  gates: [${gates.join(', ')}]\n---\n${body}\n`;

/** A sound agent file for each role, by path. */
export const roleFiles = () =>
  Object.fromEntries(
    Object.entries(ROLE_CONTRACTS).map(([name, contract], order) => [
      `.claude/agents/${name}.md`,
      agentText({ name, stage: `${order}-${name}`, ...contract }),
    ]),
  );

export const specText = ({
  head = 'blast_radius: additive\nfiles:\n  new: [src/new.js]',
  items = '1. The table lists five.',
} = {}) => `---\n${head}\n---\n# Hide expired\n\n## Acceptance\n${items}\n`;
