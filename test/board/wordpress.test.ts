import assert from 'node:assert/strict';
import { restClient } from '../../server/src/wordpress/rest';
import { lineclear } from '../support/cli';
import { writeFiles } from '../support/repo';
import { scriptedProject } from '../support/scripted';
import { itInFull } from '../support/table';
import { startWordPress } from '../support/wordpress';
import { race, withBoard } from './race';
import { deliver, refuses, rowsOf, shortlist, signedIn, startSmtp, succeeds } from './support';

describe('the WordPress board, on real MariaDB', function () {
  this.timeout(600_000);
  let site, smtp, passwords;
  const as = (user, settings = {}) => {
    const config = { tests: 'none', board: { kind: 'wordpress', url: site.url, user }, notices: smtp.notices };
    return signedIn(scriptedProject({ config, ...settings }), {
      LINECLEAR_BOARD_PASSWORD: passwords[user],
      ...smtp.env,
    });
  };
  const file = async (...posts) =>
    (
      await site.php(
        "return array_map( fn( $post ) => wp_insert_post( $post + array( 'post_type' => 'feature_request', 'post_status' => 'publish' ) ), $input );",
        posts,
      )
    ).map(String);

  before(async () => {
    [site, smtp] = await Promise.all([startWordPress(), startSmtp()]);
    const { stdout } = await lineclear(['board-plugin']);
    writeFiles(site.path, { 'wp-content/mu-plugins/lineclear-board.php': stdout });
    await site.php(`foreach ( array( 'runner' => 'lineclear_runner', 'ann' => 'subscriber' ) as $name => $role ) {
      wp_insert_user( array( 'user_login' => $name, 'user_pass' => uniqid(), 'user_email' => "$name@customer.example", 'role' => $role ) );
    }`);
    const users = ['admin', 'runner', 'ann'];
    passwords = Object.fromEntries(await Promise.all(users.map(async (user) => [user, await site.password(user)])));
  });
  after(() => Promise.all([site?.stop(), smtp?.stop()]));

  itInFull('is triaged and worked by a runner, which can neither pick nor read an address', async () => {
    const [id] = await file({
      post_title: 'Shout &amp; cheer',
      post_content: '<p>When x < 3, shout.</p><p>I am ann@customer.example</p>',
      post_author: 3,
      meta_input: { voters: [3, 'bo@customer.example'] },
    });
    await site.php(
      "foreach ( array( 'Kept', 'Spam' ) as $held => $text ) { wp_insert_comment( array( 'comment_post_ID' => $input, 'comment_content' => $text, 'comment_approved' => 1 - $held ) ); }",
      id,
    );
    const ears = { hears: ['Shout & cheer', 'When x < 3, shout.', 'Kept'], neverHears: ['customer.example', 'Spam'] };
    const script = {
      triage: [{ ...ears, say: shortlist([id, 2]) }],
      scope: [{ ...ears, say: 'ESCALATE: "why" \\ 🎉?\n\n1. Yes.' }],
    };
    const [runner, admin] = [as('runner', { script }), as('admin')];
    await succeeds(runner, 'triage');
    await refuses(runner, ['pick', id], /for a person/);
    await withBoard(runner, ({ humanActions }) => assert.rejects(humanActions.audience(id), /may not do that/));
    await succeeds(admin, 'pick', id);
    assert.equal((await runner.cli(['work'])).exitCode, 3);
    const { state, reason, votes, triage } = (await rowsOf(admin))[id];
    assert.deepEqual([state, reason, votes, triage.rank], ['blocked', 'escalated at scope: "why" \\ 🎉?', 2, 1]);
  });

  it('holds the whitelist itself, and answers no stranger', async () => {
    const [id] = await file({ post_title: 'Whisper' });
    const rest = restClient({ url: site.url, user: 'admin', password: passwords.admin });
    const move = (key, state, step = 1) =>
      rest.call('POST', '/lineclear/v1/ledger/requests', { json: { key, page: { step, state, at: '', title: '' } } });
    await assert.rejects(move(id, 'pr_opened'), { status: 409 });
    await assert.rejects(move(1, 'queued'), { status: 404 });
    for (const [index, state] of ['queued', 'in_progress', 'blocked', 'open'].entries())
      await move(id, state, index + 1);
    for (const route of ['requests', 'ledger/requests', `requests/${id}/audience`])
      assert.equal((await fetch(`${site.url}/?rest_route=/lineclear/v1/${route}`)).status, 401);
    await refuses(as('ann'), ['requests'], /ann may not do that/);
    await refuses(as('admin'), ['requests'], /does not accept/, { env: { LINECLEAR_BOARD_PASSWORD: 'revoked' } });
  });

  itInFull('has its author and voters told once, from whichever machine', async () => {
    const [id] = await file({ post_title: 'Wave', post_author: 3, meta_input: { voters: 'bo@customer.example' } });
    const [one, other] = [as('admin'), as('admin')];
    await withBoard(one, (backend) => deliver(backend, id, 'Wave'));
    await succeeds(one, 'done', id, '--release', '3.0');
    for (const machine of [one, other]) await succeeds(machine, 'notify-requesters', '--send');
    assert.deepEqual(
      smtp.received.flatMap(({ to }) => to),
      ['ann@customer.example', 'bo@customer.example'],
    );
  });

  it('counts votes and voters as a person types them into custom fields', async () => {
    const [listed, counted] = await file(
      {
        post_title: 'Hum',
        meta_input: { voters: '3, bo@customer.example; Bo@customer.example\r\ncy@customer.example' },
      },
      { post_title: 'Sing', meta_input: { votes: '1,200' } },
    );
    await withBoard(as('admin'), async ({ board, humanActions }) => {
      assert.deepEqual([(await board.read(listed)).votes, (await board.read(counted)).votes], [3, 1200]);
      assert.deepEqual(
        (await humanActions.audience(listed)).addresses,
        ['ann', 'bo', 'cy'].map((name) => `${name}@customer.example`),
      );
    });
  });

  it('gives each of 100 requests to one of eight runners, and lists them over two pages', async () => {
    const ids = await file(...Array.from({ length: 101 }, (_, n) => ({ post_title: `Request ${n}` })));
    const project = as('admin');
    await race(project, ids.slice(0, 100));
    assert.equal((await rowsOf(project))[ids[100]].state, 'open');
    await refuses(project, ['requeue', ids[0]], /Another machine holds.*--force/);
    assert.match(await succeeds(project, 'requeue', ids[0], '--force'), /queued again/);
  });

  itInFull('says so when the site is down', async () => {
    await site.stopWeb();
    await refuses(as('admin'), ['work'], /did not answer/);
    await site.startWeb();
  });
});
