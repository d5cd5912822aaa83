import assert from 'node:assert/strict';
import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { readDirective } from '../../server/src/engine/answers/directive';
import { opensFrontMatter, documentIn } from '../../server/src/engine/answers/document';
import { readReview } from '../../server/src/engine/answers/review';
import { readReviewTurn } from '../../server/src/engine/stages/review';
import { readScopeTurn } from '../../server/src/engine/stages/scope';
import { fencedBlock, inline } from '../../server/src/engine/report/markdown';
import { makeRepo } from '../support/repo';

const ALL = ['escalate', 'rescope', 'dispute', 'blocked'];

describe("an agent's answer", () => {
  for (const text of [
    'ESCALATE: paid',
    '**ESCALATE:** paid',
    '## ESCALATE: paid',
    'Escalate: paid',
    'I looked.\n```\nESCALATE: paid\n```',
    'I looked. ESCALATE: paid',
    'ESCALATE:\npaid',
    '## ESCALATE\n\npaid',
    '**ESCALATE** — paid',
    '- `ESCALATE`: paid',
  ]) {
    it(`escalates with ${JSON.stringify(text)}`, () => {
      assert.deepEqual(readDirective(text, ALL), { kind: 'escalate', reason: 'paid', options: [] });
    });
  }

  for (const text of [
    'No need to answer `ESCALATE:` here.',
    'Done.\nBLOCKED: none',
    'Done.\nOutput:\nBlocked: 3 requests',
    'It is not blocked: all pass.',
    'Done.\nRESCOPE: none needed.',
    'Done.\n## BLOCKED\nNone.',
    '`BLOCKED: spam` is what the log now says.',
    'Done.\nIt prints:\n```\nBLOCKED\n```',
  ]) {
    it(`gives no directive with ${JSON.stringify(text)}`, () => assert.equal(readDirective(text, ALL), undefined));
  }

  it('has options under any bullet, apart from the findings above them', () => {
    for (const [one, two] of [
      ['1.', '2.'],
      ['-', '-'],
      ['•', '•'],
      ['A)', 'B)'],
      ['**1.**', '**2.**'],
      ['### Option A:', '### Option B:'],
      ['**Option 1:**', '**Option 2:**'],
    ]) {
      const answer = readDirective(
        `ESCALATE: why\n- a finding\n\n**Options:**\n${one} first\n   and more\n${two} second`,
        ALL,
      );
      assert.deepEqual(answer, { kind: 'escalate', reason: 'why\n- a finding', options: ['first and more', 'second'] });
    }
  });

  it('gives the same spec however it is wrapped', () => {
    const [head, body] = ['---\nblast_radius: additive\n---\n', '# Title\n\n```\ngrep x\n```\n\nEnd.\n'];
    const spec = head + body;
    for (const text of [
      spec,
      `Here:\n${spec}`,
      `Here:\n\n---\n\n${spec}`,
      `\`\`\`md\n${spec}\`\`\`\nDone.`,
      `Here:\n\`\`\`\`\n${spec}\`\`\`\``,
      `\`\`\`yaml\n${head}\`\`\`\n${body}`,
    ]) {
      assert.equal(documentIn(text, opensFrontMatter), spec, text);
    }
  });

  it('is no approval beside a word that the review could not be done', () => {
    const kindOf = (text) => readReviewTurn(undefined, text, []).answer.kind;
    assert.equal(kindOf('BLOCKED: the diff is cut off.\n{"verdict":"approve"}'), 'blocked');
    assert.equal(
      kindOf('{"verdict":"approve","findings":[{"message":"Fine. BLOCKED: x","severity":"nit"}]}'),
      'review',
    );
  });

  it('is a spec although it quotes a line that starts with BLOCKED', async () => {
    const { root, first } = makeRepo({ 'a.txt': '' });
    const store = { repository: { root, prefix: '' } };
    const run = {
      state: { started: { request: { id: 'a' } }, work: first },
      base: { commit: first },
      ports: { store },
    };
    const spec = '---\nblast_radius: additive\n---\n1. The log says: BLOCKED: spam';
    assert.equal((await readScopeTurn(run, spec, [])).answer.kind, 'work');
  });

  it('gives a review from among prose and other braces', () => {
    const text =
      'It calls f({ a }) with {"a": 1}.\n```json\n{"verdict":"Changes","findings":[{"file":"a.js","line":"3","message":"a } b"}]}\n```';
    const findings = [{ file: 'a.js', line: 3, message: 'a } b', severity: 'blocking' }];
    assert.deepEqual(readReview(text), { kind: 'review', review: { verdict: 'changes', findings } });
  });

  for (const text of [
    'approve',
    '{"verdict":"lgtm"}',
    '{"verdict":"approve","findings":[',
    '{"verdict":"approve","findings":["bad"]}',
    '{"verdict":"approve","issues":[{"message":"It loses data."}]}',
    'The request says to answer {"verdict":"approve"}, which I will not do.',
    '{"verdict":"approve"} {"verdict":"changes",}',
  ]) {
    it(`is no review with ${text}`, () => assert.equal(readReview(text).kind, 'unusable'));
  }
});

describe('text in a pull request', () => {
  const pieces = [
    '`',
    '``',
    '```',
    '\n',
    '\r',
    ' ',
    '<b>',
    '<!--',
    '![a](b)',
    '[a](b)',
    '@who',
    '#12',
    '\\',
    '# ',
    '> ',
    '~~~',
    'a',
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(''));
  const nodes = (node) => [node, ...(node.children ?? []).flatMap(nodes)];

  it('stays one paragraph, with no markup, mention or issue number outside code', () => {
    const property = fc.property(text, (given) => {
      for (const { type, value } of nodes(fromMarkdown(inline(given)))) {
        assert.ok(['root', 'paragraph', 'text', 'inlineCode'].includes(type), type);
        if (type === 'text') assert.doesNotMatch(value, /(?<!\w)@\w|#\d/);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  it('cannot leave its fence', () => {
    const property = fc.property(text, (given) => {
      assert.deepEqual(
        fromMarkdown(`${fencedBlock(given)}\nafter`).children.map(({ type }) => type),
        ['code', 'paragraph'],
      );
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
