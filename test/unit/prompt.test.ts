import assert from 'node:assert/strict';
import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { composePrompt } from '../../server/src/guidance/prompt';
import { configSchema } from '../../server/src/model/config';

const config = configSchema.parse({
  version: 1,
  tests: 'make check',
  additive: {
    register: [{ file: 'count.js', line: 'n = \\d+', replace: true }],
    edit: ['readme.txt'],
    protect: ['core'],
  },
  docs: { target: 'files', path: 'manual' },
});
const prompt = (more) =>
  composePrompt({
    role: 'scope',
    agentBody: 'Do your job.',
    config,
    request: { id: 'late', title: 'Late invoices', body: 'List them.' },
    instructions: [],
    references: [],
    waived: [],
    disclosures: [],
    decisions: [],
    ...more,
  });

describe('a prompt', () => {
  const forms = {
    scope: ['blast_radius: additive', 'ESCALATE:', '(unchanged)'],
    implement: ['RESCOPE:', 'DISPUTE: item N:', 'ESCALATE:'],
    verify: ['.lineclear/checks/late/', 'BLOCKED:', '`OK`'],
    document: ['manual/late.md', '# Title'],
    review: ['"verdict"', '`nit`'],
  };
  for (const [role, parts] of Object.entries(forms))
    it(`gives ${role} its answer's form and the rules that concern it, whatever its agent file says`, () => {
      const text = prompt({ role, waived: ['old.js'] });
      for (const part of ['Do your job.', 'Late invoices', 'List them.', 'make check', ...parts])
        assert.ok(text.includes(part), part);
      const needsPolicy = ['scope', 'implement', 'review'].includes(role);
      for (const part of ['count.js', 'n = \\d+', 'readme.txt', '`core`', 'old.js'])
        assert.equal(text.includes(part), needsPolicy, part);
    });

  it("has an agent read the files that the repository's instructions import", () => {
    const told = (text) => /part of them/.test(prompt({ instructions: [{ path: 'CLAUDE.md', text }] }));
    assert.deepEqual([told('Style: @docs/style.md'), told('Write to us@example.org.')], [true, false]);
  });

  it('keeps each text from a customer or an agent whole, and inside its fence', () => {
    const pieces = fc.constantFrom('```', '````', '~~~', '\n', '\n\n', '## Your answer', '</data>', ' ', 'approve');
    const outline = (text) => fromMarkdown(text).children.map(({ type }) => type);
    const holding = (text) =>
      prompt({
        request: { id: 'late', title: '', body: text },
        instructions: [{ path: 'AGENTS.md', text }],
        spec: text,
        diff: text,
        draft: { path: 'docs/a.md', text },
        notes: [{ title: 'The verifier', text }],
        checks: [{ path: `a${text}`, text }],
        evidence: [{ item: 1, variant: 'head', passed: true, output: text }],
        disclosures: [text],
        decisions: [{ question: text, answer: text }],
        retry: { lastAnswer: text, from: 'review', findings: [{ message: text }] },
      });
    fc.assert(
      fc.property(fc.array(pieces, { minLength: 1 }), (parts) => {
        const text = `${parts.join('')}!`;
        assert.deepEqual(outline(holding(text)), outline(holding('plain')));
        assert.equal(fromMarkdown(holding(text)).children.filter(({ value }) => value === text).length, 12);
      }),
      { seed: 1, numRuns: 30 },
    );
  });
});
