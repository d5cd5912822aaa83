import assert from 'node:assert/strict';
import { assertionOf } from '../../server/src/lint/claims/assertion';
import { ASSERTION_FORMS } from '../../server/src/lint/claims/assertion-forms';
import { DENIALS, IDIOMS, WEAK_DENIALS } from '../../server/src/lint/claims/denials';
import { claimsIn } from '../../server/src/lint/claims/find';
import { PLAN_WORDINGS } from '../../server/src/lint/claims/mood';
import { phrase } from '../../server/src/lint/claims/vocabulary';
import { sentencesOf } from '../../server/src/lint/claims/words';
import { openPage } from '../../server/src/lint/page';

describe('the patterns of claims', () => {
  for (const [title, table] of Object.entries({ DENIALS, WEAK_DENIALS, IDIOMS, PLAN_WORDINGS }))
    it(`each of ${title} matches its example`, () => {
      for (const [name, [example, pattern]] of Object.entries(table)) assert.match(example, phrase(pattern), name);
    });

  for (const [name, { example, pattern }] of Object.entries(ASSERTION_FORMS))
    it(`${name} matches its example, which is read as a claim`, () => {
      const words = sentencesOf(example)[0].map(({ text }, at) => (text === 'CODE' ? `#${at}` : text));
      assert.match(words.join(' '), pattern);
      assert.equal(claimsIn(openPage('plan.md', example, 'plan')).filter(assertionOf).length, 1);
    });
});
