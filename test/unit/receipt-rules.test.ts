import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { lintPage } from '../../server/src/lint/lint';
import { openPage } from '../../server/src/lint/page';
import { repeatSearch } from '../../server/src/lint/receipts/repeat';
import { commitTree } from '../../server/src/repo/commit-tree';
import { diskTree } from '../../server/src/repo/disk-tree';
import { makeRepo, tempFolder, writeFiles } from '../support/repo';
import { specOf } from '../support/rule';

const RULES = ['wrong-receipt', 'void-receipt', 'narrow-receipt'];

describe('the receipt rules', () => {
  let repo, context;
  before(() => {
    const woo = tempFolder();
    writeFiles(woo, { 'includes/cart.php': 'add_to_cart();\n' });
    repo = makeRepo({
      'src/Table.php':
        "<?php\napply_filters( 'rows', $rows );\n$wpdb->query( $_GET['id'] );\nclass Expiry {}\n$v = 42; use Shop\\Cart; wp_ajax_doc_save;\ninit( 1 );\n",
      'src/Options.php': '<?php\r\nreturn true;\r\n',
      'src/deep/er/far.php': 'far_away\n',
      'src/deep/near.php': 'near\n',
      'old/latin1.php': Buffer.from('caf\xe9 legacy\n', 'latin1'),
      'old/wide.php': Buffer.from('\ufeffwide_call\n', 'utf16le'),
      'old/logo.png': '\0\0png',
      'empty.txt': '',
      'slow.txt': `${'a'.repeat(60)}!b\n`,
      'min.js': `${'var a=1;'.repeat(100_000)}needle\n`,
      'plan.md': 'only_in_the_plan\n',
      '.lineclear/requests/r.md': 'only_in_a_request\n',
      '.gitignore': 'vendor\n',
      'vendor/lib.php': 'ignored_call\n',
    });
    symlinkSync(woo, join(repo.root, 'out'));
    context = { code: diskTree(repo.root, true), references: new Map([['woo', diskTree(woo, false)]]) };
  });

  const lint = (text, own = {}, kind = 'plan') =>
    lintPage(openPage('plan.md', text, kind), { ...context, ...own }, RULES);
  const rules = async (...args) => (await lint(...args)).map(({ rule }) => rule);
  const receipt = (command, count = 0) => `\`${command}\` → ${count} hits`;

  for (const lead of ['## Desired End State\n', '## Phase 1\n### Automated Verification\n', '- [ ] ', '**Verify:** '])
    it(`leaves a plan's search for later after ${JSON.stringify(lead)}, but not a spec's or an escalation's`, async () => {
      const text = lead + receipt('grep -rn apply_filters src');
      assert.deepEqual(await rules(text), []);
      assert.deepEqual(await rules(`ESCALATE\n\n${text}`), ['wrong-receipt']);
      assert.deepEqual(await rules(specOf(text), {}, 'spec'), ['wrong-receipt']);
    });

  it('only warns a plan of a search that cannot be repeated', async () => {
    const text = '`grep -rn apply_filters src` → about 3 hits';
    assert.equal((await lint(text))[0].severity, 'warning');
    assert.equal((await lint(specOf(text), {}, 'spec'))[0].severity, 'error');
  });

  const HONEST = String.raw`
    grep -rn 'unheard_of' src
    grep -rniE 'unheard|unseen' src/ --include='*.php' 2>/dev/null
    grep -rn 'unheard|unseen' src
    grep -r 'a || b' src
    grep -r 'init()' src
    grep -r 'Shop\\Order' src
    grep -r 'wp_ajax_.*_load' src
    grep -rE '(unheard|unseen)_of' src
    rg 'unheard_(a|rows|b)'
    rg 'unheard_((a|b)|rows|c)'
    grep -rF 'rows | unheard' src
    grep -rE 'rows \| unheard' src
    grep -r 'rows[|]unheard' src
    grep -r 'wpdb?->query' src
    grep -c apply_filters src/Options.php
    sed -n '3,99p' src/Table.php | grep -c apply_filters
    grep -rn apply_filters src | grep -v Table.php
    grep -rn apply_filters src | grep -v rows | wc -l
    grep -rn unheard src | grep -v test
    grep -rl apply_filters src | grep Options
    grep -rc unheard src | grep -v ':0'
    find src -name '*.js'
    find . -name '.*rc'
    find src -name '*.php' | grep Admin
    rg -t php unheard
    git grep unheard -- '*.php'
    grep -r unheard @woo/includes src
    grep -r only_in_the_plan .
    grep -r only_in_a_request .
    grep -r ignored_call .
    grep -r add_to_cart .
    grep -E '.*needle.*x' min.js`;
  for (const command of HONEST.trim().split(/\n\s*/))
    it(`confirms the zero of ${command}`, async () => assert.deepEqual(await lint(receipt(command)), []));

  it("repeats a zero under a spec's Design, unless it speaks of the finished work", async () => {
    const design = (text) => rules(specOf(`## Design\n${text}`), {}, 'spec');
    assert.deepEqual(await design(receipt('grep -r apply_filters src')), ['wrong-receipt']);
    assert.deepEqual(await design(`After the change, ${receipt('grep -r apply_filters src')}`), []);
    assert.deepEqual(await design(receipt('grep -c apply_filters src/Expiry.php')), []);
    assert.deepEqual(await design(receipt('grep -r Hide_Expired src', 2)), []);
  });

  const VOID = String.raw`
    grep -r x scr/ :: There is no scr/
    grep -r x src scr 2>/dev/null :: There is no scr
    grep -r x vendor :: git ignores
    grep x src/*.js :: No file matches
    grep -r --include='*.{php,js}' x src :: no braces
    rg -g '*.rb' x :: No file there
    rg -t nonesuch x :: not known
    git grep x -- '*.rb' :: No file matches
    grep x src :: Add -r
    grep x :: names no file
    grep x empty.txt :: empty
    grep -I x old/logo.png :: binary
    grep x plan.md :: this page
    grep -r x .lineclear :: never searched
    grep -r x ../ :: outside
    grep -r x src/../../a :: outside
    grep -r x out/ :: outside
    grep -R add_to_cart . :: outside
    grep -r x @woo/../a :: outside
    grep -r x @edd/src :: no reference
    sed -n '90,99p' src/Table.php | grep -c x :: has 6
    sed -n '5,2p' src/Table.php | grep -c x :: ends before
    grep -rE 'query(' src :: broken
    grep -r 'unheard|apply_filters' src :: Add -E
    grep -r '(unheard|apply)_filters' src :: Add -E
    grep -r '[0-9]+;' src :: Add -E
    grep -rE 'unheard\|apply_filters' src :: backslash
    rg 'unheard\|apply_filters' src :: backslash
    grep -rF 'unheard|apply_filters' src :: -F
    grep -rE '= \d+' src :: Use -P
    grep -rE 'init( 1 )' src :: Add -F
    grep -r 'Shop\Cart' src :: Write two
    grep -r "Shop\\Cart" src :: Write two
    grep -rF 'Shop\\Cart' src :: -F
    grep -r 'wp_ajax_*_save' src :: no glob
    grep -r '*Expiry*' src :: no glob
    grep -r 'apply_filters?' src :: Add -E
    git grep rows HEAD -- src :: revision
    grep -r "_GET['id']" src :: Add -F
    rg '$unheard' src :: end of a line
    grep -r "$wpdb" src :: single quotes
    grep -r “apply_filters” src :: straight quotes
    grep -r 'true;$' src :: carriage return
    grep -r legacy old :: Add -a
    grep -r wide_call old :: UTF-16
    grep far_away src/**/*.php :: one folder deep
    grep -rq apply_filters src :: prints nothing
    grep -r -m0 apply_filters src :: -m 0
    grep -r apply_filters src > /dev/null :: shell syntax
    grep -r x src; touch made :: shell syntax
    grep -r $(touch made) src :: would replace
    grep -r 'x src :: never closed
    grep -rl apply_filters src | grep rows :: file names
    grep -rc apply_filters src | grep rows :: Only counts
    grep -ro apply_filters src | grep rows :: With -o
    grep -r apply_filters src | grep -v apply :: drops every line
    grep -r apply_filters src | grep -v src :: drops every line
    grep -r apply_filters src | grep -v . :: drops every line
    grep -v rows src/Table.php | grep rows :: drops every line
    grep -r rows src | grep x src/Options.php :: ignores the pipe
    grep -r rows src | head -0 :: no supported search
    find src -name 'src/*.php' :: slash
    find src -name '*.{php,js}' :: braces
    find src -name '*.php' -name '*.js' :: -o
    find src -path './src/*' :: starts with
    find src -maxdepth 0 -name '*.php' :: no file
    find src -name '*.php' -delete :: not supported
    ag x src :: no supported search`;
  for (const [command, why] of VOID.trim()
    .split(/\n\s*/)
    .map((line) => line.split(' :: ')))
    it(`voids ${command}`, async () => {
      const problems = await lint(receipt(command), {}, 'spec');
      assert.deepEqual(
        problems.map(({ rule, severity }) => `${severity} ${rule}`),
        ['error void-receipt'],
      );
      assert.ok(problems[0].message.includes(why), problems[0].message);
    });

  it('states the true count, and updates it', async () => {
    for (const [written, fixed] of [
      ['0 hits', '1 hit'],
      ['no matches', '1 match'],
      ['nothing', '1 hit'],
      ['**7**', '**1**'],
    ]) {
      const text = `\`grep -rn apply_filters src\` → ${written}.`;
      const [{ rule, message, fixes }] = await lint(text);
      assert.equal(rule, 'wrong-receipt');
      assert.match(message, /gives 1 hit, not \d \(first: src\/Table.php:2:apply_filters/);
      const [edit] = await fixes[0].edits();
      const after = text.slice(0, edit.span.start) + edit.text + text.slice(edit.span.end);
      assert.equal(after, text.replace(written, fixed));
      assert.deepEqual(await lint(after), []);
    }
  });

  it('does not offer a zero that proves nothing', async () => {
    const [{ rule, message, fixes }] = await lint(receipt("grep -r 'unheard|rows' src", 1));
    assert.deepEqual([rule, fixes], ['wrong-receipt', []]);
    assert.match(message, /Add -E/);
  });

  it('accepts the count of zsh, and of a grep that prints any bytes', async () => {
    assert.deepEqual(
      await lint(`${receipt('grep far_away src/**/*.php', 1)}; ${receipt('grep -r legacy old', 1)}`),
      [],
    );
  });

  it('finds either word of a table row', async () => {
    for (const options of ['-r', '-rE', '-rF'])
      assert.deepEqual(await rules(`| Command | Hits |\n|-|-|\n| \`grep ${options} 'rows\\|Expiry' src\` | 2 |`), []);
  });

  it('warns of a zero that rests on letter case', async () => {
    for (const command of [
      'grep -r expiry src',
      "find src -name 'table*'",
      "sed -n '1,5p' src/Table.php | grep -c expiry",
    ])
      assert.deepEqual(
        (await lint(receipt(command))).map(({ rule, severity }) => `${severity} ${rule}`),
        ['warning narrow-receipt'],
      );
  });

  it('flags a count that is not exact', async () => {
    assert.deepEqual(await rules('`grep -r rows src` → about 3 hits'), ['void-receipt']);
  });

  it('leaves the future and the examples of an agent file alone', async () => {
    const wrong = receipt('grep -r rows src');
    assert.deepEqual(await rules(`## Design\n${wrong}\n## Acceptance\n1. ${wrong}`), []);
    assert.deepEqual(await rules(`Write receipts like this: ${wrong}`, {}, 'agent'), []);
    assert.deepEqual(await rules(`Nothing reads rows: ${wrong}`, {}, 'agent'), ['wrong-receipt']);
  });

  it('tries again when a search ran out of time while it was kept from running', async () => {
    let stalls = 1;
    const stall = (bytes) =>
      Object.assign(Buffer.from(bytes), {
        // Only a search decodes a file, so this stalls under its time limit.
        toString(encoding) {
          if (stalls-- > 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000);
          return bytes.toString(encoding);
        },
      });
    const tree = diskTree(repo.root, true);
    const code = { ...tree, read: async (path) => stall(await tree.read(path)) };
    assert.deepEqual(await rules(receipt('grep -c apply_filters src/Table.php', 1), { code }), []);
    assert.ok(stalls < 0);
  });

  it('runs no search without code', async () => {
    assert.deepEqual(await rules(receipt('grep -r rows scr'), { code: undefined }), []);
    assert.ok('void' in (await repeatSearch('grep -r rows src', { references: new Map() })));
  });

  it('numbers the lines of a long file, and folds a long s, on a commit too', async () => {
    const { root, first } = makeRepo({
      'a.txt': `${'other\n'.repeat(50_000)}needle needle\n\nNeedle\nneedle`,
      'b.txt': '',
      'c.txt': 'first-cla\u017fs\n',
    });
    for (const code of [diskTree(root, true), commitTree({ root, prefix: '' }, first)]) {
      const lines = async (command) => (await repeatSearch(command, { ...context, code })).lines;
      assert.deepEqual(await lines('grep -rn needle .'), ['./a.txt:50001:needle needle', './a.txt:50004:needle']);
      assert.deepEqual(await lines('grep -rli first-class .'), ['./c.txt']);
    }
  });

  it('reads a spec alike, whatever ends its lines', async () => {
    const body = `## Findings\n- ${receipt('grep -r rows src')}\n\n\`\`\`sh\n# 0 hits\ngrep -r near \\\n  src\n\`\`\`\n\n## Acceptance\n1. It lists\n   five.`;
    const text = specOf(body).replace('files:', `base: ${repo.first}\nfiles:`);
    const read = async (saved) => [openPage('plan.md', saved, 'spec').spec, await lint(saved, {}, 'spec')];
    const [spec, problems] = await read(text.replaceAll('\n', '\r'));
    assert.equal(spec.base, repo.first);
    assert.equal(problems.length, 2);
    assert.equal(JSON.stringify([spec, problems]), JSON.stringify(await read(text)));
  });

  it('searches a commit, a reference and a project in a sub-folder', async () => {
    const { root, first, commit } = makeRepo({ 'app/a.php': 'old\n', 'b.php': 'old\n' });
    commit({ 'app/a.php': 'new\n' });
    const code = commitTree({ root, prefix: 'app/' }, first);
    assert.deepEqual(await repeatSearch('grep -rn old . ', { ...context, code }), {
      count: 1,
      lines: ['./a.php:1:old'],
    });
    assert.deepEqual((await repeatSearch('grep -Hc cart @woo/*/*.php', context)).lines, ['@woo/includes/cart.php:1']);
  });

  it('gives one finding for searches that run away, and still checks the rest', async () => {
    const slow = ['^(a+)+b', '^(a|aa)+b'].map((pattern) => receipt(`grep -E '${pattern}' slow.txt`));
    const problems = await lint([...slow, receipt('grep -r Expiry .')].join('\n\n'));
    assert.deepEqual(
      problems.map(({ rule }) => rule),
      ['void-receipt', 'wrong-receipt'],
    );
    assert.match(problems[0].message, /time limit.*1 more/);
  });

  it('gives one finding for too many receipts', async () => {
    assert.deepEqual(await rules(`- ${receipt('grep -r rows src')}\n`.repeat(1001)), ['void-receipt']);
  });

  it('repeats a search only for a new tree', async () => {
    let reads = 0;
    const counting = () => ({ ...context.code, read: (path) => (reads++, context.code.read(path)) });
    const [code, text] = [counting(), receipt('grep -r rows src', 1)];
    await lint(text, { code });
    const once = reads;
    await lint(`An edit. ${text}`, { code });
    assert.equal(reads, once);
    await lint(text, { code: counting() });
    assert.equal(reads, 2 * once);
  });

  it('stops when cancelled, without failing another caller', async () => {
    const own = { ...context, code: diskTree(repo.root, true) };
    const stale = new AbortController();
    const cancelled = repeatSearch('grep -r rows src', { ...own, signal: stale.signal });
    const fresh = repeatSearch('grep -r rows src', own);
    stale.abort();
    await assert.rejects(cancelled, { name: 'AbortError' });
    assert.equal((await fresh).count, 1);
  });
});
