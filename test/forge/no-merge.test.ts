import assert from 'node:assert/strict';
import fc from 'fast-check';
import { openRemote } from '../../server/src/adapters/forges/remote';
import { originGit } from '../../server/src/adapters/hosting/origin';
import { DOCUMENTS, expand, WRITES } from '../../server/src/adapters/hosting/routes';
import { bodyOf, disableForgeTriggers, withPurposeMark, purposeOf, titleOf } from '../../server/src/engine/hosted/text';
import { description, graphql, graphqlSchema } from '../support/github-description';
import { makeRepo } from '../support/repo';

/** Every way in either API to merge, or to move a branch or write to one. */
const MERGES = /\/(merge[\w-]*|auto-?merge|update(-branch)?|sync_fork|contents|diffpatch|git\/refs\/)/;

describe('no request merges anything', () => {
  it('holds for each write that the client has', () => {
    const merging = Object.keys(description.paths).filter((path) => /merge/.test(path));
    assert.ok(merging.length >= 3 && merging.every((path) => MERGES.test(path)));
    for (const route of WRITES) assert.doesNotMatch(route, MERGES);
    for (const path of [...merging, '/repos/{owner}/{repo}/pulls/{index}/update', '/graphql'])
      for (const method of ['PUT', 'POST', 'PATCH', 'post'])
        assert.throws(() => expand(`${method} ${path}`, {}), /not allowed/);
  });

  it('holds whatever values fill a route', () => {
    const value = fc
      .array(fc.constantFrom('..', '.', '/', '\\', '%2e', '?', '#', 'merge', '7', '\n'))
      .map((parts) => parts.join(''));
    const property = fc.property(fc.constantFrom(...WRITES), value, (route, text) => {
      const values = Object.fromEntries([...route.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, text]));
      if (/^\.{0,2}$/.test(text)) return void assert.throws(() => expand(route, values));
      const { pathname } = new URL(`http://forge.invalid${expand(route, values).path}`);
      assert.match(pathname, new RegExp(`^${route.split(' ')[1].replace(/\{\w+\}/g, '[^/]+')}$`));
    });
    fc.assert(property, { seed: 6, numRuns: 500 });
  });

  it('holds for GraphQL', () => {
    const fields = Object.values(DOCUMENTS).flatMap((source) => {
      const document = graphql.parse(source);
      assert.deepEqual(graphql.validate(graphqlSchema(), document), []);
      const mutations = document.definitions.filter(({ operation }) => operation !== 'query');
      return mutations.flatMap(({ selectionSet }) => selectionSet.selections.map(({ name }) => name.value));
    });
    assert.deepEqual(fields, ['markPullRequestReadyForReview', 'convertPullRequestToDraft']);
  });

  it('holds for git, which pushes only under lineclear/ and never forces', async () => {
    const [ours, theirs] = [makeRepo({ a: '1' }), makeRepo({ b: '2' })];
    theirs.git('branch', 'lineclear/x');
    ours.git('remote', 'add', 'origin', theirs.root);
    const remote = openRemote(await originGit(ours.root, 'http://forge.invalid', { token: 'made-up' }));
    await assert.rejects(remote.push('main', ours.first), /never pushes to main/);
    await assert.rejects(remote.push('lineclear/x', ours.first), /rejected/);
    assert.deepEqual(await remote.tips('main', 'lineclear/x'), [theirs.first, theirs.first]);
  });
});

describe('text on a forge', () => {
  const acting = ['@eve', '_@eve_', '`@codex review`', '@acme/team', 'fixes #1', 'Closes acme/shop#2', 'fixes !3'];
  for (const text of [...acting, 'fixes gh-4', 'fixes https://github.com/a/b/issues/5', '[skip ci]', '[CI skip]'])
    it(`reads the same, and does not act: ${text}`, () => {
      assert.doesNotMatch(disableForgeTriggers(text), /@\w|[#!]\d|gh-\d|issues\/\d|\[(skip|ci)/i);
      assert.equal(disableForgeTriggers(text).replaceAll('\u2060', ''), text);
    });

  it('keeps to the limits, and to one line in a title', () => {
    assert.equal(titleOf('One\n\nCo-authored-by: Eve\0'), 'One Co-authored-by: Eve');
    assert.ok(titleOf('@a'.repeat(500)).length <= 255);
    assert.ok(bodyOf(`# Title\n\n${'A line of @text.\n'.repeat(9000)}`).length <= 65_536);
  });

  it('cannot pass for one of our marks', () => {
    assert.equal(purposeOf(withPurposeMark(withPurposeMark('Quoted', 'answers c1'), 'answers c2')), 'answers c2');
    assert.equal(purposeOf('> Text\n> <!-- lineclear answers c1 -->'), undefined);
  });
});
