import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { wordpressDocs } from '../../server/src/wordpress/docs/deliver';
import { createSecrets } from '../../server/src/adapters/secrets';
import { judgeDelivery } from '../../server/src/gates/docs/delivery';
import { SiteUnavailable } from '../../server/src/engine/site';
import { configSchema } from '../../server/src/model/config';
import { describeVerdict } from '../../server/src/record/verdict';
import { tempFolder, writeFiles } from '../support/repo';
import { itInFull, sample } from '../support/table';
import { startWordPress } from '../support/wordpress';

const PICTURE = readFileSync(new URL('../../media/icon.png', import.meta.url));
const page = (more = '') =>
  `# Q&A: the "shelf"\n\nAdd \`[gallery]\` where a < b.\n\n![The shelf](/shot.png)\n\n${more}\n\n| A | B |\n|---|---|\n| é | 2 |\n`;

describe('delivery to a WordPress site', function () {
  this.timeout(300_000);
  let site, config;
  before(async () => {
    site = await startWordPress();
    await site.php(`
      add_role( 'drafter', 'Drafter', array_fill_keys( array( 'read', 'edit_pages', 'edit_posts', 'upload_files' ), true ) );
      wp_insert_user( array( 'user_login' => 'drafter', 'user_pass' => wp_generate_password(), 'role' => 'drafter' ) );`);
    process.env.LINECLEAR_DOCS_PASSWORD = await site.password('drafter');
    config = configSchema.parse({
      version: 1,
      tests: 'none',
      docs: { target: 'wordpress', url: site.url, user: 'drafter' },
    });
  });
  afterEach(() => rmSync(`${site.path}/wp-content/mu-plugins`, { recursive: true, force: true }));
  after(async () => {
    delete process.env.LINECLEAR_DOCS_PASSWORD;
    await site?.stop();
  });

  async function deliver(id, text, job = 'run', project = '/one') {
    const files = { [`.lineclear/drafts/${id}.md`]: Buffer.from(text), 'assets/shot.png': PICTURE };
    const head = { commit: 'c', list: async () => Object.keys(files), read: async (path) => files[path] };
    const saved = {};
    const ports = { docs: wordpressDocs(config.docs), secrets: createSecrets({ files: [], env: {} }) };
    const run = {
      ports,
      record: tempFolder('record'),
      state: { started: { job, project } },
      journal: { save: async (name, content) => (saved[name] = content) },
    };
    const verdict = await judgeDelivery(run, { config, head, request: { id } });
    return { ...verdict, said: describeVerdict(verdict), saved, result: JSON.parse(saved['delivery.json']) };
  }
  const made = () =>
    site.sql(
      "SELECT post_type, post_status FROM wp_posts WHERE post_author = 2 AND post_type <> 'revision' ORDER BY ID",
    );

  it('sends nothing for a placeholder or raw HTML, or from `prove`', async () => {
    const { outcome, result } = await deliver('shelf', page('TODO'));
    assert.deepEqual([outcome, result.ok, result.draft], ['failed', false, null]);
    for (const text of [page('![SCREENSHOT NEEDED](/shot.png)'), `---\ntitle: TODO\n---\n${page()}`])
      assert.match((await deliver('shelf', text)).said, /is a placeholder/);
    assert.match((await deliver('shelf', page('<script>a</script>'))).said, /show this HTML as text/);
    assert.match((await deliver('shelf', page(), 'prove')).disclosures[0], /sends nothing/);
    assert.equal(await made(), '');
  });

  it('updates its one draft, never that of another project, and runs no shortcode of the page', async () => {
    const first = await deliver('shelf', page('One.'));
    assert.equal(first.outcome, 'clear', first.said);
    assert.equal((await deliver('shelf', page('Two.'))).result.draft.id, first.result.draft.id);
    assert.equal(await made(), 'page\tdraft\nattachment\tinherit');
    assert.notEqual((await deliver('shelf', page(), 'run', '/other')).result.draft.id, first.result.draft.id);
    assert.match(
      await site.php('return do_shortcode( get_post( $input )->post_content );', first.result.draft.id),
      /gallery\].*Two\./s,
    );
  });

  it("shows a visitor no way to a draft's image", async () => {
    const { result } = await deliver('shelf', page());
    const id = await site.sql("SELECT ID FROM wp_posts WHERE post_type = 'attachment'");
    assert.match(result.images[0].url, /lineclear-\w{16}\.png$/);
    for (const query of [
      'rest_route=/wp/v2/media',
      `rest_route=/wp/v2/media/${id}`,
      `attachment_id=${id}`,
      `p=${id}`,
    ]) {
      const response = await fetch(`${site.url}/?${query}`, { redirect: 'manual' });
      assert.doesNotMatch(response.headers.get('location') + (await response.text()), /lineclear-\w{16}/, query);
    }
  });

  it('takes an image that the site recompressed, and says so', async () => {
    const { url } = (await deliver('shelf', page())).result.images[0];
    const file = site.path + new URL(url).pathname;
    await site.php('imagepng( imagecreatefrompng( $input ), $input, 1 );', file);
    const { outcome, said, disclosures } = await deliver('shelf', page());
    writeFileSync(file, PICTURE);
    assert.equal(outcome, 'clear', said);
    assert.match(disclosures[0], /recompressed assets\/shot.png/);
  });

  it('leaves a live page alone, and proposes a diff', async () => {
    const live = () => site.sql('SELECT * FROM wp_posts WHERE ID = 2');
    const before = await live();
    const { disclosures, saved, said } = await deliver('other', `---\nslug: sample-page\n---\n${page()}`);
    assert.match(disclosures?.[0] ?? said, /is live, and was not changed/);
    assert.match(saved['docs.diff'], /^-This is an example page.*^\+Add \[gallery\] where a < b\./ms);
    assert.equal(await live(), before);
  });

  for (const [what, code, message] of sample(
    [
      [
        'cuts the text',
        "add_filter( 'content_save_pre', fn( $text ) => str_replace( 'where', '', $text ) );",
        /cut or changed/,
      ],
      [
        'gives it another status',
        "add_filter( 'wp_insert_post_data', fn( $post ) => 'page' === $post['post_type'] ? array( 'post_status' => 'pending' ) + $post : $post );",
        /status `pending`/,
      ],
      [
        'loses the image',
        "add_filter( 'wp_get_attachment_url', fn( $url ) => dirname( $url ) . '/gone.php' );",
        /does not load|is not assets/,
      ],
      [
        'serves another image',
        "add_filter( 'wp_get_attachment_url', fn() => includes_url( 'images/blank.gif' ) );",
        /is not assets\/shot.png/,
      ],
    ],
    1,
  ))
    it(`fails when the site ${what}`, async () => {
      writeFiles(site.path, { 'wp-content/mu-plugins/odd.php': `<?php ${code}` });
      const { outcome, said, result } = await deliver(what.replaceAll(' ', '-'), page());
      assert.deepEqual([outcome, result.ok], ['failed', false]);
      assert.match(said, message);
    });

  itInFull(
    'waits for a person when the site is down, and says in preflight what is wrong with the account',
    async () => {
      assert.equal(await wordpressDocs(config.docs).obstacle(), undefined);
      assert.match(await wordpressDocs({ ...config.docs, user: 'admin' }).obstacle(), /Check `docs.user`/);
      await site.stopWeb();
      await assert.rejects(deliver('shelf', page()), SiteUnavailable);
    },
  );
});
