import assert from 'node:assert/strict';
import { foundCaveats } from '../../server/src/engine/report/caveats';
import { openingOf } from '../../server/src/engine/report/opening';
import { APPROVAL, CHECKS, FEATURE, FILES, PAGE, SPEC } from '../support/sample';
import { pullRequestOf, scriptedProject } from '../support/scripted';

const wordsIn = (text) => text.split(/\s+/).filter((word) => /\w/.test(word)).length;

describe('a pull request', () => {
  it('of an edit opens with its size, caveats and items, and each prompt holds its material once', async () => {
    const spec = SPEC.replace('additive', 'edit').replace('files:\n', 'files:\n  edit: [src/greet.js]\n');
    const greet = FILES['src/greet.js'].replace('Unknown', 'No such');
    const inDiff = ['+++ b/.lineclear', '+++ b/docs'];
    const { json } = scriptedProject({
      config: { docs: { target: 'files', path: 'docs' } },
      script: {
        scope: [{ say: spec, hears: ['Recent commits'] }],
        implement: [
          { files: { ...FEATURE, 'src/greet.js': greet }, say: 'It is not long.\nCAVEAT: Turkish comes out odd.' },
        ],
        verify: [{ files: CHECKS, say: 'Wrote both.\n**CAVEAT:** none', neverHears: inDiff }],
        document: [{ say: PAGE, hears: ['toUpperCase();', 'HELLO, WORLD'], neverHears: [...inDiff, 'node:assert'] }],
        review: [{ say: APPROVAL, hears: ['# Shouting', 'node:assert', '## Design'], neverHears: inDiff }],
      },
    });
    const { status, reason, record } = await json(['run', 'shout', '--allow-edits']);
    assert.equal(status, 'pr_opened', reason);
    const text = pullRequestOf(record);
    const [open] = text.split('<details>');
    assert.match(open, /One new format[^]*4 files, \+\d+ −1[^]*approved by a person[^]*odd\.[^]*\*\*1\.[^]*\*\*3\./);
    assert.doesNotMatch(open, /It is not long|Wrote both|none|\| Gate/);
    assert.ok(wordsIn(open) <= 250, open);
    assert.doesNotMatch(text, /additive/i);
    assert.match(text, /<details>[^]*greeting: HELLO, WORLD[^]*## Findings[^]*\| Gate[^]*It is not long/);
  });

  const items = [1, 2, 3, 4, 5, 6].map((number) => ({ number, kind: 'ordinary', text: 'It works well. '.repeat(30) }));
  const opening = (more) => openingOf({ design: [], files: [], caveats: [], notes: [], items, ...more }).join('\n');

  it('shortens items to its word limit, and never a caveat', () => {
    assert.ok(wordsIn(opening({})) <= 250);
    const limits = Array.from({ length: 60 }, (_, index) => `Case ${index} of the feed is left out for now.`);
    const notes = [{ title: 'The implementer', text: `${'I added a row. '.repeat(300)}I did not run it on PHP 7.` }];
    const text = opening({ caveats: [limits], notes });
    for (const caveat of [...limits, 'I did not run it on PHP 7.']) assert.ok(text.includes(caveat), caveat);
    assert.doesNotMatch(text, /added a row/);
  });

  it('gives once a caveat that a later turn repeats', () => {
    const notes = ['First', 'Second'].map((title) => ({ title, text: 'CAVEAT: The linter did not run.' }));
    assert.equal(opening({ notes }).match(/linter did not run/g).length, 1);
  });

  it('lists a dropped guard first, and every unproved line', () => {
    const line = (kind, number) => ({ file: 'a.js', line: number, kind, fault: `${kind} fault` });
    const unproved = [...[3, 4, 5, 9].map((number) => line('not-run', number)), line('survived', 2), line('guard', 7)];
    const verdict = {
      outcome: 'clear',
      evidence: '',
      disclosures: ['A flake.'],
      proof: { unproved, notJudged: ['Go.'] },
    };
    const stages = { prove: { gates: [{ gate: 'tests', verdict }] } };
    const state = { started: { job: 'prove' }, stage: 'prove', stages, standing: {}, turns: [], byHand: [] };
    assert.deepEqual(foundCaveats(state, { config: { tests: 'npm test' }, request: {} }, false), [
      'A guard is not proved: `a.js:7`: guard fault',
      'A small fault goes unnoticed: `a.js:2`',
      'No test or check runs: `a.js:3–5, 9`',
      'Not judged: Go.',
      'A flake.',
    ]);
  });
});
