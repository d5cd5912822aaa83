import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { noticesFor } from '../../scripts/notices.js';

describe('NOTICES.txt', () => {
  it('gives the copyright line and the terms of tree-sitter and of each grammar that is shipped', () => {
    const notices = readFileSync('dist/NOTICES.txt', 'utf8');
    const shipped = readdirSync('dist/tree-sitter').filter((name) => name.endsWith('.wasm'));
    assert.ok(shipped.length > 1);
    for (const name of shipped) assert.ok(notices.includes(`\n${name.replace('.wasm', '')}: Copyright (c) 20`), name);
    assert.match(notices, /^tree-sitter-\w+: Copyright.*\n\nPermission is hereby granted/m);
  });

  it('is not built for a grammar whose copyright is unknown', () => {
    assert.throws(() => noticesFor([], ['tree-sitter-new.wasm']), /Add the copyright line of tree-sitter-new/);
  });
});
