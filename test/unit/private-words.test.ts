import assert from 'node:assert/strict';
import { PrivateWords } from '../../server/src/adapters/wordpress/private-words';

describe("a site's private words", () => {
  it("leave out a title of the project's own source, and keep a name of the same form", () => {
    const words = new PrivateWords();
    words.add(['Read More', 'Ines Parr'], "echo __( 'Read More' ); // Ines wrote to Parr");
    assert.deepEqual(words.spans('Read More by Ines Parr'), [[13, 22]]);
  });
});
