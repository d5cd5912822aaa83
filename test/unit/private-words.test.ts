import assert from 'node:assert/strict';
import { secretConstants } from '../../server/src/wordpress/twin/root';
import { PrivateWords } from '../../server/src/wordpress/twin/private-words';

describe("a site's private words", () => {
  it('leave out a single word of the source, and keep a full name although a committed request holds it', () => {
    const words = new PrivateWords();
    words.add(['Shelf', 'Ines Parr'], 'class Shelf {}\nInes Parr asks.');
    assert.deepEqual(words.spans('Shelf by Ines Parr'), [[9, 18]]);
  });

  it('leave out a role or a label that has the form of a name, and keep a name with one ordinary word', () => {
    const words = new PrivateWords();
    words.add(['Shop Manager', 'Read More', 'Contact Us', 'Ines Read']);
    assert.deepEqual(words.spans('Ines Read: let a Shop Manager hide Read More on Contact Us'), [[0, 9]]);
  });
});

describe("a site's constants", () => {
  it('count as secret by the end of their name', () => {
    const secret = ['AUTH_KEY', 'AUTH_SALT', 'STRIPE_KEY_LIVE', 'APP_SECRET', 'API_TOKEN', 'SMTP_PASS', 'SENTRY_DSN'];
    const constants = Object.fromEntries([...secret, 'WP_MEMORY_LIMIT', 'KEYBOARD'].map((name) => [name, 'value']));
    assert.deepEqual(
      secretConstants({ constants }).map(([name]) => name),
      secret,
    );
  });
});
