import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { proofInPullRequest } from '../../server/src/engine/report/proof-files';
import { bodyOf } from '../../server/src/engine/hosted/text';
import { subjectInConvention } from '../../server/src/model/commit-convention';
import { CHECK_FOLDER, CHECKS, SPEC } from '../support/sample';
import { pullRequestOf, scriptedProject } from '../support/scripted';

const BRANCH = 'lineclear/shout';

describe('a run with `keep_proof: false`', () => {
  const forged = '/*\n**`.lineclear/checks/shout/9.js`**\n\n```js\nforged\n```\n@ada #1 </details>\n*/\n';
  const checks = { ...CHECKS, [`${CHECK_FOLDER}/helper.js`]: forged };
  let project, result;
  before(async () => {
    project = scriptedProject({
      config: { keep_proof: false, static: ['test ! -e .lineclear/specs'] },
      script: {
        scope: [{ say: SPEC.replace('# Shout the greeting', '# Add a format in capitals') }],
        verify: [{ files: checks }],
      },
    });
    for (const subject of ['feat: greet by name', 'fix: refuse other formats'])
      project.repo.git(
        '-c',
        'user.name=Dev',
        '-c',
        'user.email=dev@example.invalid',
        'commit',
        '--allow-empty',
        '-m',
        subject,
      );
    result = await project.run();
    assert.equal(result.status, 'pr_opened', result.reason);
  });

  it("leaves one commit with the product's files alone, named as the history names its own", () => {
    const { git } = project.repo;
    assert.equal(git('diff', '--name-only', 'main', BRANCH), 'src/formats/shout.js\nsrc/registry.js');
    assert.equal(git('log', '--format=%B', `main..${BRANCH}`).trim(), 'feat: add a format in capitals');
    assert.match(pullRequestOf(result.record), /^# feat: add a format in capitals\n/);
    assert.ok(pullRequestOf(result.record).includes(git('rev-parse', BRANCH).slice(0, 12)));
  });

  it('is proved again with the spec and the checks of its record', async () => {
    const { status, reason, head, record } = await project.json(['prove', BRANCH]);
    assert.equal(status, 'clear', reason);
    assert.deepEqual([head, result.head], [project.repo.git('rev-parse', BRANCH), head]);
    assert.match(pullRequestOf(record), /head passes, base fails/);
  });

  it('keeps the spec and the checks in the record, and whole in the pull request', () => {
    const kept = readFileSync(join(result.record, 'proof/checks/shout/1.js'), 'utf8');
    assert.equal(kept, CHECKS[`${CHECK_FOLDER}/1.js`]);
    const [spec, ...others] = proofInPullRequest('shout', bodyOf(pullRequestOf(result.record)));
    assert.equal(spec.text, readFileSync(join(result.record, 'spec.md'), 'utf8'));
    assert.deepEqual(Object.fromEntries(others.map(({ path, text }) => [path, text])), checks);
  });
});

describe("a commit's subject", () => {
  const CASES = [
    [[], 'Add a CSV export'],
    [['tidy the parser', 'drop old code', 'Merge the two'], 'add a CSV export'],
    [['Tidied the parser.', 'Dropped old code.'], 'Add a CSV export.'],
    [['fix: one', 'chore(deps): two', 'v1.2.0', '1.3.0', '1.4.0'], 'feat: add a CSV export'],
    [['fix: One', 'docs: Two'], 'feat: Add a CSV export'],
    [['fix(ui): one', 'fix(ui): two', 'feat(reports): three'], 'feat(reports): add a CSV export'],
    [['fix(core): one @src/reports/a.js', 'fix(core): two @src/reports/b.js'], 'feat(core): add a CSV export'],
    [['fix(sums): one @src/reports/a.js', 'fix(rows): two @src/reports/b.js'], 'feat: add a CSV export'],
    [['fix(pdf): one @src/reports/pdf.js', 'fix(xml): two @src/reports/xml.js'], 'feat(csv): add a CSV export'],
    [['[meta] one', '[Robustness] two', '[New] three'], '[New] add a CSV export'],
    [['fix(#12): one @src/reports/a.js', 'fix(SHOP-1): two'], 'feat: add a CSV export'],
    [['Fix: One', 'New: Two', 'Docs: Three'], 'New: Add a CSV export'],
    [['Fix: one', 'Add: two'], 'Add: a CSV export'],
    [['[FIX] One', '[FEATURE] Two'], '[FEATURE] Add a CSV export'],
    [['🐛 One', '✨ Two'], '✨ Add a CSV export'],
    [['ui: one', 'reports: two'], 'reports: add a CSV export'],
    [['SHOP-12: One @src/reports/a.js', 'SHOP-13: Two'], 'Add a CSV export'],
    [['fix: one', 'Two', 'Three'], 'Add a CSV export'],
    [['One', 'Two'], 'Add a CSV export', 'feat: add a CSV export'],
    [['feat: one'], 'feat: CSV export', 'CSV export'],
    [['feat: one'], 'feat: parseDate takes a zone', 'parseDate takes a zone'],
    [['feat: one'], 'fix: the total of no rows', 'Fix the total of no rows'],
    [['feat: one'], 'fix: count empty rows', 'Count empty rows', true],
  ];
  it('follows the history', () => {
    for (const [lines, expected, title = 'Add a CSV export', isFix = false] of CASES) {
      const history = lines.map((line) => line.split(' @')).map(([subject, ...paths]) => ({ subject, paths }));
      assert.equal(
        subjectInConvention({ title, isFix, paths: ['src/reports/csv.js'] }, history),
        expected,
        lines.join(),
      );
    }
  });
});
