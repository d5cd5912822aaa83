import assert from 'node:assert/strict';
import { hookCallsIn } from '../../server/src/lint/hooks/in-source';

const namesIn = async (source) => (await hookCallsIn('a.php', source)).map(({ name }) => name);

describe("a hook's name", () => {
  it("takes no parameter's default value, and a variable's value from before the call", async () => {
    assert.deepEqual(await namesIn('<?php function a( $type = "post" ) { do_action( "save_{$type}" ); }'), ['save_*']);
    assert.deepEqual(await namesIn("<?php $a = 'title'; $a = apply_filters( $a, 1 );"), ['title']);
  });
});

describe('PHP with a syntax error', () => {
  it('still gives the hooks that can be read', async () => {
    const garbled = "class \n/\tpublic Use the § `§`.= 'expiry'+;\n\tpublic function boot() {}\n}\n";
    for (const rest of ['$a = ;', garbled, "add_filter( 'a', \x1b[0m' );"])
      assert.deepEqual(await namesIn(`<?php do_action( 'saved' ); ${rest}`), ['saved']);
  });
});
