import assert from 'node:assert/strict';
import { hookCallsIn } from '../../server/src/lint/hooks/in-source';

const namesIn = async (source) => (await hookCallsIn('a.php', source)).map(({ name }) => name);

describe('PHP with a syntax error', () => {
  it('still gives the hooks that can be read', async () => {
    const garbled = "class \n/\tpublic Use the § `§`.= 'expiry'+;\n\tpublic function boot() {}\n}\n";
    for (const rest of ['$a = ;', garbled, "add_filter( 'a', \x1b[0m' );"])
      assert.deepEqual(await namesIn(`<?php do_action( 'saved' ); ${rest}`), ['saved']);
  });
});
