import assert from 'node:assert/strict';
import { phpHookCalls } from '../../server/src/lint/hooks/php';

describe('PHP with a syntax error', () => {
  it('still gives the hooks that can be read', async () => {
    const calls = await phpHookCalls("<?php do_action( 'saved' ); $a = ;");
    assert.deepEqual(
      calls.map(({ name }) => name),
      ['saved'],
    );
  });

  it('is refused where the parser would never end, or would throw', async () => {
    const endless = "<?php\nclass \n/\tpublic Use the § `§`.= 'expiry'+;\n\tpublic function boot() {}\n}\n";
    for (const source of [endless, "<?php add_filter( 'a', \x1b[0m' );"])
      await assert.rejects(phpHookCalls(source), /cannot be read past a syntax error/);
  });
});
