// How each kind of fenced block is put to the code that would read it.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { globSync } from 'tinyglobby';
import { ASKED } from '../../server/src/engine/screenshots';
import { readDraft } from '../../server/src/model/docs-page';
import { RULES } from '../../server/src/lint/rules';
import { parseAgentFile } from '../../server/src/model/agent-file';
import { parseConfig } from '../../server/src/model/config';
import { parseRequest } from '../../server/src/model/request';
import { MINIMAL_CONFIG } from '../support/lint';
import { tempFolder, writeFiles } from '../support/repo';
import { problemsIn, treeOf } from '../support/rule';
import { checkCommands } from './commands';
import { MANIFEST, read, ROOT, textOf } from './pages';

/** The plugin that the examples speak of. */
const PLUGIN = {
  'readme.txt': 'Documents\n',
  'src/Plugin.php': "<?php\ndo_action( 'docs_before_query' );\necho date( 'Y' );\n",
  'src/Table.php': `<?php${'\n'.repeat(308)}$args = apply_filters( 'docs_query_args', $args );${'\n'.repeat(9)}`,
};
/** What a rule's page supposes the code to hold besides. */
const SUPPOSED = {
  'bad-citation': {
    'src/Table.php': `<?php${'\n'.repeat(303)}class Table {\nfunction rows( $args ) {${'\n'.repeat(4)}$args = apply_filters( 'docs_query_args', $args );\n\n\n}\n}${'\n'.repeat(71)}`,
  },
  'narrow-receipt': { 'src/Rules.php': '<?php\n\n\nclass Expiry {}\n' },
  'void-receipt': { 'src/Size.php': 'filesize\nfilesize\nfile_size\nfile_size\n' },
  'wrong-receipt': { 'src/View.php': "<?php apply_filters( 'docs_rows', $rows );\n" },
};

const WALKTHROUGH = 'media/walkthrough/claims.md';

/** The rules that have flagged an example on their own page. */
export const flagged = new Set();

/** On a rule's page an example may break that rule, and a quotation under it is the real message. Elsewhere it is clean. */
async function lint(text, kind, block, page) {
  const rule = page.path === WALKTHROUGH ? 'missing-receipt' : /^docs\/rules\/(.*)\.md$/.exec(page.path)?.[1];
  const problems = await problemsIn(
    text,
    RULES.map(({ name }) => name),
    {
      kind,
      path: kind === 'check' ? '.lineclear/checks/example/1.php' : 'example.md',
      code: treeOf({ ...PLUGIN, ...SUPPOSED[rule] }),
      references: new Map([['woo', treeOf({ 'includes/class-wc-cart.php': '// Cart\n'.repeat(40) })]]),
      config: kind === 'spec' ? parseConfig(`${MINIMAL_CONFIG}additive: ${OPEN}`).config : undefined,
    },
  );
  const others = problems.filter((problem) => problem.rule !== rule).map(({ message }) => message);
  assert.ok(others.length === 0, others.join(' '));
  if (problems.length > 0) flagged.add(rule);
  const next = page.nodes[page.nodes.indexOf(block) + 1];
  if (next?.type !== 'blockquote') return;
  const said = problems[0].message.replaceAll('`', '');
  for (const part of textOf(next).split('…')) assert.ok(said.includes(part), `The message is: ${said}`);
}

const OPEN = '{ register: [src/Plugin.php], edit: [readme.txt] }';

export function checkConfig(text) {
  const { config, flaws } = /^version:.*\n[^]*^tests:/m.test(text)
    ? parseConfig(text)
    : parseConfig(MINIMAL_CONFIG, text);
  assert.ok(config, flaws.map(({ message }) => message).join(' '));
  if (config.notify.command?.includes('lineclear ')) checkCommands(config.notify.command);
}

function inFolder(files, program, args) {
  const cwd = tempFolder('example');
  writeFiles(cwd, files);
  return execaSync(program, args(cwd), { cwd, env: { PATH: `${process.env.PATH}:/usr/sbin` } }).stdout;
}

export const BLOCKS = {
  sh({ value }) {
    execaSync('bash', ['-n'], { input: value });
    if (!value.endsWith('echo OK')) return checkCommands(value);
    const product = { 'cli.js': "console.log('id,title\\n1,Atlas\\n2,Diary');" };
    assert.match(
      inFolder(product, 'bash', () => ['-eo', 'pipefail', '-c', value]),
      /\S\nOK$/,
    );
  },
  yaml(block, page) {
    const { value } = block;
    if (/^blast_radius:/m.test(value))
      return lint(`---\n${value}\n---\n## Acceptance\n1. The table lists five.\n`, 'spec', block, page);
    if (!/^(description|metadata):/m.test(value)) return checkConfig(value);
    const missing = ['name', 'description'].filter((key) => !new RegExp(`^${key}:`, 'm').test(value));
    const text = `---\n${missing.map((key) => `${key}: example\n`).join('')}${value}\n---\nDo the work.\n`;
    const { role, gates } = parseAgentFile('example.md', text);
    if (value.includes('metadata:')) assert.ok(role && gates.length > 0, 'It names no role, or no gate.');
    return lint(text, role ? 'agent' : 'plain-agent', block, page);
  },
  markdown(block, page) {
    const { value } = block;
    if (value.startsWith('---')) return lint(value, /^blast_radius:/m.test(value) ? 'spec' : 'correction', block, page);
    if (value.startsWith('# ')) return assert.equal(`# ${parseRequest('example', value).title}`, value.split('\n')[0]);
    if (!value.startsWith('![')) return lint(value, 'plan', block, page);
    assert.equal(
      readDraft(value).images.filter(({ url, written }) => ASKED.test(url) && written).length,
      value.split('\n').length,
    );
  },
  php(block, page) {
    const text = block.value.replace(/^(<\?php\n)?/, '<?php\n');
    execaSync('php', ['-l'], { input: text });
    const helpers = globSync('server/templates/wordpress/**/*.php', { cwd: ROOT }).map(read).join();
    for (const name of text.match(/\blc_\w+\(/g) ?? []) assert.ok(helpers.includes(`function ${name}`), name);
    return lint(text, 'check', block, page);
  },
  json({ value }) {
    for (const key of Object.keys(JSON.parse(value)))
      assert.ok(key in MANIFEST.contributes.configuration.properties, `${key} is no setting of the extension.`);
  },
  /** Only the command that it starts. No test has Neovim. */
  lua: ({ value }) => checkCommands(/\bcmd = \{(.*)\}/.exec(value)[1].replaceAll(',', '')),
  nginx({ value }) {
    const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${use};`);
    const server = `server { listen unix:nginx.sock; ${value} }`;
    const text = `pid pid; error_log stderr; events {} http { access_log off; ${temporary.join(' ')} ${server} }`;
    inFolder({ 'nginx.conf': text }, 'nginx', (cwd) => ['-tq', '-p', cwd, '-c', join(cwd, 'nginx.conf')]);
  },
  /** Output, which nobody types. */
  text: ({ value }) => assert.doesNotMatch(value, /^\W*(lineclear|npm) /m, 'A command goes in an `sh` block.'),
};
