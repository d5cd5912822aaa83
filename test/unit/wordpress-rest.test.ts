import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { restClient } from '../../server/src/wordpress/rest';

describe('a WordPress site whose plugin has printed something, and so sends no headers', () => {
  let server, rest, posts, accepted;
  const failure = (code, status) => ({ code, message: 'No.', data: { status } });
  before(async () => {
    server = createServer((request, response) => {
      const query = new URL(request.url, 'http://site.invalid').searchParams;
      const from = (query.get('page') - 1) * 100;
      const page = from < posts.length ? posts.slice(from, from + 100) : failure('rest_post_invalid_page_number', 400);
      const replies = { '/posts': page, '/secret': failure('rest_forbidden', 403), '/one': { id: 1 } };
      accepted = request.headers.accept;
      response.end(`<b>Notice</b>: Too early.<br />\n${JSON.stringify(replies[query.get('rest_route')])}`);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    rest = restClient({ url: `http://127.0.0.1:${server.address().port}`, user: 'ada', password: 'made-up' });
  });
  after(() => server.close().closeAllConnections());

  it('still gives every page, and is asked for JSON', async () => {
    for (const length of [3, 200, 250]) {
      posts = Array.from({ length }, (_, id) => ({ id }));
      assert.deepEqual(await rest.list('/posts'), posts);
    }
    assert.equal(accepted, 'application/json');
  });

  it('still fails with an error', async () => {
    posts = [];
    await assert.rejects(rest.call('POST', '/secret', { json: {} }), { status: 403, code: 'rest_forbidden' });
    await assert.rejects(rest.list('/one'), /with no list/);
  });
});
