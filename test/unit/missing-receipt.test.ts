import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { applyFix, problemsIn, specOf, treeOf } from '../support/rule';

const lint = (text, options?) => problemsIn(text, 'missing-receipt', options);
const flagged = async (text, options?) => (await lint(text, options)).map(({ at }) => at);
const lintSpec = (body) => lint(specOf(body), { kind: 'spec' });
const CLAIM = 'Nothing reads `_expires` today';
const RECEIPT = '`grep -rn _expires src/` → 0 hits';

describe('missing-receipt', () => {
  // Tuning the rule on the last file would void its published figure.
  for (const [name, found, misjudged] of [
    ['claims', 95, 2],
    ['more-claims', 95, 2],
    ['unseen-claims', 90, 5],
  ])
    it(`finds ${found}% of the claims in ${name}.jsonl, and flags at most ${misjudged}% of the rest`, async () => {
      const lines = readFileSync(new URL(`../cases/${name}.jsonl`, import.meta.url), 'utf8')
        .trim()
        .split('\n');
      const cases = lines.map((line) => JSON.parse(line));
      for (const [claim, allowed] of [
        [true, 100 - found],
        [false, misjudged],
      ]) {
        const texts = cases.filter((one) => one.claim === claim).map(({ text }) => text);
        const wrong = [];
        for (const text of texts) if ((await lint(text)).length > 0 !== claim) wrong.push(text);
        assert.ok(wrong.length * 100 <= texts.length * allowed, wrong.join('\n'));
      }
    });

  it('underlines the clause that makes the claim', async () => {
    const text = '\uFEFF# Plan\r\n\r\nAdd a guard, since `find()` never\r\nchecks its ID. Do not edit it.\r\n';
    assert.deepEqual(await flagged(text), ['`find()` never\r\nchecks its ID']);
  });

  it('is an error in a spec, and a warning in a plan or an agent file, whose rules of conduct are no claims', async () => {
    const text = `${CLAIM}.\n\n- Never edits \`vendor/\`\n- No secrets in code\n- The reviewer does not fix what it finds.`;
    assert.deepEqual(
      (await lint(text, { kind: 'agent' })).map(({ at, severity }) => [at, severity]),
      [[CLAIM, 'warning']],
    );
    assert.equal((await lint(text))[0].severity, 'warning');
    assert.equal((await lintSpec(text))[0].severity, 'error');
  });

  for (const text of [
    `${CLAIM}: ${RECEIPT}.`,
    `${CLAIM}:\n\n\`\`\`\n$ grep -rn _expires src/  # 0 hits\n\`\`\``,
    `- ${CLAIM}.\n  - ${RECEIPT}`,
    `- ${CLAIM}.\n\n  ${RECEIPT}`,
    `| Claim | Command | Hits |\n|---|---|---|\n| ${CLAIM} | \`grep -rE 'a|b' src\` | 0 |`,
    `## DESIGN\n### Storage\n${CLAIM}.`,
    `## 3. Acceptance criteria\n1. ${CLAIM}.`,
    `> ${CLAIM}.`,
    `\`\`\`\n${CLAIM}\n\`\`\``,
    `The ticket is titled "${CLAIM}".`,
    `The new class must:\n- have no state\n- never write options`,
    `## Known limits\n- Attachments are not hidden.\n- It does not cover feeds.`,
    `ESCALATE: this cannot be done additively, and it is not mine to decide.\n\n1. Ship a smaller table (NOT the request). It has no sorting.\n2. Do nothing.`,
    `${CLAIM} (unverified).`,
    '`objKeys` is no test of emptiness.',
    'ESCALATE: it needs an edit that I cannot make. We cannot proceed, and there is no additive way to do it.',
    '## Phase 2: storage\nThe cache holds no user data.',
  ])
    it(`passes ${JSON.stringify(text)}`, async () => assert.deepEqual(await flagged(text), []));

  for (const text of [
    `- ${CLAIM}.\n- Elsewhere: ${RECEIPT}`,
    `${CLAIM}.\n\n${RECEIPT}`,
    `${CLAIM}, see \`grep -rn _expires src/\`.`,
    `| Claim | Note |\n|---|---|\n| ${CLAIM} | No |`,
    `# Design tokens\n${CLAIM}.`,
    `## Design\nOne class.\n## Notes\n${CLAIM}.`,
    `## Known limits\n- ${CLAIM}.`,
    `ESCALATE: ${CLAIM}.\n\nOptions:\n- Do nothing.`,
    `ESCALATE: not additive.\n\nFindings:\n- ${CLAIM}.`,
    `${CLAIM}, even for unverified users.`,
  ])
    it(`flags ${JSON.stringify(text)}`, async () => assert.deepEqual(await flagged(text), [CLAIM]));

  for (const lead of ['## Findings\n### Options', 'The plugin stores three options:', 'ESCALATE: no.'])
    it(`takes no list for a plan after ${JSON.stringify(lead)}`, async () => {
      const text = `${lead}\n- The importer never saves.\n\nOptions:\n- It never sorts.`;
      assert.deepEqual(await flagged(text), ['The importer never saves']);
    });

  it('wants an unverified claim in a spec to name an item that a check settles', async () => {
    const messages = async (mark) =>
      (await lintSpec(`${CLAIM} (${mark}).\n\n## Acceptance\n1. It lists five.\n2. It looks right. (manual)`))
        .map(({ message }) => message)
        .join();
    assert.equal(await messages('unverified: item 1'), '');
    assert.equal(await messages('**Unverified**, see AC-1'), '');
    assert.match(await messages('unverified'), /must name the acceptance item/);
    assert.match(await messages('unverified: item 3'), /no acceptance item 3/);
    assert.match(await messages('unverified: item 2'), /is manual/);
  });

  for (const [body, item] of [
    [`- ${CLAIM}.\n\n## Acceptance\n1. It lists five.\n   - Of eight.\n\nThat is all.`, `   - Of eight.\n2. ${CLAIM}.`],
    [`**${CLAIM}**.`, `## Acceptance\n\n1. **${CLAIM}**.`],
  ])
    it('marks a claim as unverified, with a new item', async () => {
      const [{ fixes }] = await lintSpec(body);
      const fixed = await applyFix(specOf(body), fixes[1]);
      assert.ok(fixed.includes(item), fixed);
      assert.deepEqual(await lint(fixed, { kind: 'spec' }), []);
    });

  const code = treeOf({
    'src/Table.php': '<?php\nrows();\nrows();\n',
    'src/Cart.php': '<?php\n',
    'notes.md': '_expires',
  });
  for (const [text, written] of [
    [`${CLAIM}.`, "today (`grep -rnwF '_expires' src` → 0 hits)."],
    ['Only `Table.php` calls `rows()`.', "`grep -rnwF 'rows' src` → 2 hits, and none is another use"],
    ['`Cart.php` never calls `rows()`.', "`grep -rnwF 'rows' src/Cart.php` → 0 hits"],
    ['`Order.php` does not exist.', "`find . -name 'Order.php'` → 0 hits"],
    ['Nothing reads an expiry date today.', "`grep -rni 'expir' src` → 0 hits"],
    [`| Claim | Command | Hits |\n|---|---|---|\n| ${CLAIM} | ||`, "| `grep -rnwF '_expires' src` | 0 |"],
    ['| Claim | Note |\n|---|---|\n| Nothing calls `sort` | a \\| b |', '→ 0 hits) | a'],
  ])
    it(`writes the receipt for ${JSON.stringify(text)}`, async () => {
      const context = { code, config: { source: ['src', 'gone'] } };
      const fixed = await applyFix(text, (await lint(text, context))[0].fixes[0]);
      assert.ok(fixed.includes(written), fixed);
      const rules = [
        'false-claim',
        'unrelated-receipt',
        'missing-receipt',
        'wrong-receipt',
        'void-receipt',
        'narrow-receipt',
      ];
      assert.deepEqual(await problemsIn(fixed, rules, context), []);
    });

  for (const text of [
    'The project has no tests.',
    'Only the table sorts its rows.',
    'Nothing counts the rows.',
    'Nothing calls `ROWS()`.',
    'WooCommerce has no `order_renewed` hook.',
    'There is no renewal hook in WooCommerce.',
    '`rows()` is never called on the error path.',
  ])
    it(`offers no receipt for ${JSON.stringify(text)}`, async () => {
      assert.deepEqual(await (await lint(text, { code }))[0].fixes[0].edits(), []);
    });

  for (const text of [
    'It does not check the length (`src/Table.php:2`).',
    'The table only sorts by title: `src/Table.php:2-3`.',
    'There is no length check in this function (`src/Table.php:2`).',
    'The ID is not validated (`src/Table.php:2`).',
  ])
    it(`takes a citation for ${JSON.stringify(text)}`, async () => assert.deepEqual(await lintSpec(text), []));

  for (const claim of [
    'There is no renewal hook',
    'This hook never fires',
    'Nothing reads the date',
    'The plugin does not check the date',
    'WooCommerce offers no filter for it',
    'Subscriptions has no renewal hook',
    'The helper is only used by the table',
    'The date is not checked anywhere',
  ])
    it(`takes no citation for ${JSON.stringify(claim)}`, async () => {
      const problems = await lintSpec(`${claim} (\`src/Table.php:2\`).`);
      assert.deepEqual(
        problems.map(({ severity }) => severity),
        ['error'],
      );
      assert.ok(problems[0].message.startsWith(`"${claim}`), problems[0].message);
    });

  it('offers no receipt without code to search', async () => {
    assert.deepEqual(await (await lint(CLAIM))[0].fixes[0].edits(), []);
  });

  it('keeps every range inside the text, whatever is typed', async () => {
    const piece = fc.constantFrom(
      'no ',
      'never ',
      '`',
      '"',
      '**',
      '(',
      ')',
      '|',
      '\n',
      '- ',
      'is ',
      'x ',
      ', ',
      '. ',
      '😀',
      "n't ",
    );
    const property = fc.asyncProperty(fc.array(piece, { maxLength: 40, size: 'max' }), async (pieces) => {
      const text = pieces.join('');
      for (const { span } of await lint(text)) assert.ok(span.start < span.end && span.end <= text.length);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
