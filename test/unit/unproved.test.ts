import assert from 'node:assert/strict';
import { annotationsOf } from '../../server/src/cli/run/annotations';
import { readUnproved, rowOf } from '../../server/src/view/unproved';
import { clear, judged, runOf, started } from '../support/records';
import { tempFolder, writeFiles } from '../support/repo';

const proofOf = (...unproved) => ({ unproved, failsBefore: [], notJudged: [] });
const runWith = (verdict) =>
  runOf(started({ job: 'prove', project: '/repo/web' }), ...judged('prove', { tests: verdict }));
const LINE = { file: 'a b.js', line: 11, fault: 'with `>=` as `>`, every test still passes', kind: 'survived' };

describe('an unproved line', () => {
  const DIFF = `diff --git a/a b.js b/a b.js
+++ b/a b.js\t
@@ -11 +11 @@
+another file
diff --git a/web/a b.js b/web/a b.js
+++ b/web/a b.js\t
@@ -10,3 +10,3 @@
 function a() {\r
-  return 0;\r
+  return n >= 1;\r
 }\r
`;

  it('is found again after the file is edited, until it is changed itself', async () => {
    const record = tempFolder();
    writeFiles(record, { 'change.diff': DIFF });
    const [line] = await readUnproved({ ...runWith(clear('', { proof: proofOf(LINE) })), record });
    const twin = ['function b() {', 'return n >= 1;', '}'];
    assert.equal(rowOf(line, ['function a() {', '\treturn n >= 1;', '}', ...twin]), 1);
    assert.equal(rowOf(line, ['function a() {', 'return n > 1;', '}']), undefined);
    assert.equal(rowOf(line, ['elsewhere', 'return n >= 1;', 'more']), undefined);
  });

  it('is a warning in CI, whose text and path stay text', () => {
    const proof = proofOf({ ...LINE, file: 'a,b:c.js', fault: '100%\r\n::error::x' });
    assert.equal(
      annotationsOf(runWith(clear('', { proof })).state, 'web/'),
      '::warning file=web/a%2Cb%3Ac.js,line=11,col=1,title=Unproved line::100%25%0D%0A::error::x\n',
    );
  });

  it('is said once where it blocks', () => {
    const verdict = { outcome: 'failed', findings: [{ ...LINE, message: LINE.fault }], proof: proofOf(LINE) };
    assert.match(annotationsOf(runWith(verdict).state, ''), /^::error [^\n]*\n$/);
  });
});
