import assert from 'node:assert/strict';
import { scriptedProject } from '../support/scripted';

describe("a project's linter that fails on the base", () => {
  const reasonAfter = async (file) =>
    (await scriptedProject({ config: { static: [`echo ${file}: bad indent; exit 1`] } }).run()).reason;

  it('is told apart when it rejects the files that init wrote', async () => {
    assert.match(await reasonAfter('.claude/agents/scoper.md'), /have its linter ignore/);
    assert.doesNotMatch(await reasonAfter('src/registry.js'), /have its linter ignore/);
  });
});
