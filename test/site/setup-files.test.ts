// What set-up does to the user's own files. These need no WordPress.
import assert from 'node:assert/strict';
import { mkdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { execa } from 'execa';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { managedBlock } from '../../server/src/wordpress/setup/blocks';
import { SetupPlan } from '../../server/src/wordpress/setup/plan';
import { planOpenCode } from '../../server/src/wordpress/setup/runtimes/opencode';
import { planSettings } from '../../server/src/wordpress/setup/settings';
import { agentEnvironment, startModel } from '../agents/support';
import { tempFolder, writeFiles } from '../support/repo';
import { itInFull } from '../support/table';
import { text } from './setup-support';

describe("site setup and the user's files", () => {
  let root, site;
  function freshMachine(env = {}) {
    root = tempFolder('site');
    for (const name of Object.keys(process.env)) if (OWN.test(name)) delete process.env[name];
    Object.assign(process.env, { HOME: env.HOME ?? `${root}/home`, LINECLEAR_SYSTEM_ROOT: root });
    site = { path: `${root}/www`, state: `${root}/state`, choices: { runtime: ['opencode'] }, written: {} };
    mkdirSync(site.path);
  }
  const OWN = /^(HOME$|XDG_|OPENCODE_|CLAUDE_CONFIG_DIR|CODEX_HOME|LINECLEAR_)/;
  const saved = Object.entries(process.env).filter(([name]) => OWN.test(name));
  beforeEach(() => freshMachine());
  after(() => {
    for (const name of Object.keys(process.env)) if (OWN.test(name)) delete process.env[name];
    Object.assign(process.env, Object.fromEntries(saved));
  });
  async function apply(planning) {
    const plan = new SetupPlan(site);
    await planning(plan);
    for (const step of plan.steps) await step.apply();
    return plan;
  }

  it('takes a mark that a sentence quotes for text, and refuses one that is damaged', () => {
    const [begin, end] = ['BEGIN', 'END'].map((word) => `<!-- ${word} lineclear guidance -->`);
    const edit = (body) => managedBlock({ file: 'AGENTS.md', name: 'guidance' }, body);
    const theirs = `Leave all from \`${begin}\` on.\r\nUse tabs.\r\nIt ends at \`${end}\`.\r\n\r\n`;
    assert.equal(edit('New')(edit('Old')(theirs)), `${theirs}${begin}\r\nNew\r\n${end}\r\n`);
    assert.equal(edit('New')(`\uFEFF${begin}\nOld\n${end}Mine`), `\uFEFF${begin}\nNew\n${end}\nMine`);
    for (const marks of [[begin], [end], [end, begin], [begin, end, begin, end], [`Mine ${begin}`, end]])
      assert.throws(() => edit('New')(marks.join('\nMine\n')), /AGENTS.md needs one/);
  });

  it('keeps a link to a missing file, and writes through it once an earlier step has made that file', async () => {
    const [link, target] = [`${site.path}/CLAUDE.md`, `${site.path}/AGENTS.md`];
    symlinkSync('AGENTS.md', link);
    const addTo = (paths) => apply((plan) => paths.forEach((path) => plan.file(path, (old = '') => `${old}Ours\n`)));
    await assert.rejects(addTo([link]), /CLAUDE.md is a link to a missing file/);
    await addTo([target, link]);
    assert.deepEqual([readlinkSync(link), text(target)], ['AGENTS.md', 'Ours\nOurs\n']);
  });

  it('leaves a byte order mark at the start', () => {
    const edit = (body) => managedBlock({ file: 'config.toml', name: 'a', syntax: 'toml', at: () => 0 }, body);
    const theirs = '\uFEFFmodel = "mine"\n';
    assert.equal(edit('b = 1')(theirs), '\uFEFF# BEGIN lineclear a\nb = 1\n# END lineclear a\nmodel = "mine"\n');
    assert.equal(edit(undefined)(edit('b = 1')(theirs)), theirs);
  });

  it('keeps every comment and rule of theirs in JSON, however it is laid out', async () => {
    const tokens = '{ "list" : [ "a" , "b" ? ] , "rules" : { "same" : "deny" , "own" : "ask" ? } ? }'.split(' ');
    const gaps = fc.array(fc.constantFrom('', ' ', '\n', '\n\t', ' /* #, ] */ ', ' // #, }\n'), {
      minLength: tokens.length,
      maxLength: tokens.length,
    });
    const entries = (name) => [
      ...['b', name].map((item) => ({ at: ['list'], item })),
      ...[name, 'same', 'last'].map((key) => ({ at: ['rules', key], value: 'deny' })),
      { at: ['new', 'deep'], item: { name } },
    ];
    const file = `${site.path}/settings.json`;
    const comments = (json) => json.match(/\/[*/] \d+, \S/g) ?? [];
    const property = fc.asyncProperty(gaps, fc.boolean(), fc.boolean(), async (between, isWindows, hasCommas) => {
      const plain = tokens.map((token, at) => token.replace('?', hasCommas ? ',' : '') + between[at].replace('#', at));
      const theirs = isWindows ? `\uFEFF${plain.join('')}\n`.replaceAll('\n', '\r\n') : plain.join('');
      writeFiles('/', { [file]: theirs });
      site.written = {};
      const settle = async (wanted) => {
        await apply((plan) => planSettings(plan, file, wanted));
        assert.deepEqual((await apply((plan) => planSettings(plan, file, wanted))).steps, []);
        assert.deepEqual(comments(text(file)), comments(theirs));
        if (isWindows) assert.doesNotMatch(text(file), /^[^\uFEFF]|[^\r]\n/);
        return JSON.stringify(parse(text(file).replace('\uFEFF', '')));
      };
      await settle(entries('one'));
      const rules = { own: 'ask', two: 'deny', same: 'deny', last: 'deny' };
      assert.equal(
        await settle(entries('two')),
        JSON.stringify({ list: ['a', 'b', 'two'], rules, new: { deep: [{ name: 'two' }] } }),
      );
      assert.equal(
        await settle([]),
        JSON.stringify({ list: ['a', 'b'], rules: { own: 'ask', same: 'deny' }, new: { deep: [] } }),
      );
    });
    await fc.assert(property, { seed: 8, numRuns: 60 });
  });

  it('leaves a comment on the line that it is about', async () => {
    writeFiles(site.path, { 'a.json': '{\n\t"ls*": "allow" // Harmless.\n}\n' });
    await apply((plan) => planSettings(plan, `${site.path}/a.json`, [{ at: ['rm*'], value: 'deny' }]));
    assert.equal(text(`${site.path}/a.json`), '{\n\t"ls*": "allow", // Harmless.\n\t"rm*": "deny"\n}\n');
  });

  it('refuses a file that is their global one', () => {
    writeFiles(root, { 'home/.codex/config.toml': '', 'home/.claude/settings.json': '{}', 'dotfiles/agents.md': '' });
    symlinkSync(`${root}/home/.claude`, `${site.path}/.claude`);
    for (const link of ['home/.codex/AGENTS.md', 'www/AGENTS.md'])
      symlinkSync(`${root}/dotfiles/agents.md`, `${root}/${link}`);
    const refused = (path, file) =>
      assert.throws(() => new SetupPlan({ path }).file(`${path}/${file}`, 'Ours'), /global agent settings/);
    for (const file of ['.claude/settings.json', '.claude/skills/a/SKILL.md', 'AGENTS.md']) refused(site.path, file);
    refused(`${root}/home`, '.codex/config.toml');
    assert.equal(new SetupPlan(site).file(`${site.path}/CLAUDE.md`, 'Ours'), 'Ours');
  });

  const GLOBAL = '~/.config/opencode';
  const build = (settings) => ({ agent: { build: settings } });
  const OPENS = { permission: { edit: 'allow' } };
  /** The user's files, and the setting among them that beats ours. */
  const SETTINGS = [
    [{ 'opencode.json': build({ tools: { write: true } }) }, /`agent.build.tools.write`.*read-only/],
    [{ 'opencode.json': { mode: { build: OPENS } } }, /`mode.build.permission.edit`.*read-only/],
    [{ 'opencode.json': { tools: { write: true }, permission: { '*': 'allow' } } }, /`permission.\*`.*read-only/],
    [{ '.opencode/agents/build.md': '---\npermission:\n  edit: allow\n---\nHi\n' }, /build.md, .*read-only/],
    [{ [`${GLOBAL}/agent/build.md`]: '---\r\ntools:\r\n  edit: true\r\n---\r\nHi\r\n' }, /build.md, .*read-only/],
    [
      { [`${GLOBAL}/config.json`]: { permission: { edit: 'ask' } }, 'opencode.json': { permission: 'allow' } },
      /read-only/,
    ],
    [{ '../opencode.json': build(OPENS) }, /read-only/],
    [{ '../.opencode/opencode.json': OPENS }, /read-only/],
    [{ '~/.opencode/opencode.json': OPENS }, /read-only/],
    [{ 'opencode.json': { permission: { bash: 'ask', '*': 'allow' } } }, /`permission.\*`.*merging/],
    [
      { 'opencode.json': build({ permission: { bash: { 'tea *': 'allow' } } }) },
      /`agent.build.permission.bash`.*merging/,
    ],
    [{ 'opencode.json': { permission: { '*': 'allow', edit: 'allow', bash: 'allow' } } }],
    [{ 'opencode.json': { tools: { write: true, bash: true } }, '../opencode.json': OPENS }],
    [{ [`${GLOBAL}/config.json`]: { permission: { '*': 'allow', edit: { '*': 'ask' } } } }],
    [{ 'opencode.json': build({ tools: { write: false }, permission: { bash: { 'git *': 'allow' } } }) }],
    [{ 'opencode.json': { agent: { old: { ...OPENS, disable: true } } } }],
  ];

  /** Gives what set-up says against these files. */
  async function verdictOn(files) {
    for (const [name, content] of Object.entries(files)) {
      const path = name.startsWith('~') ? process.env.HOME + name.slice(1) : `${site.path}/${name}`;
      writeFiles('/', { [path]: typeof content === 'string' ? content : JSON.stringify(content) });
    }
    const [top, content] = [`${site.path}/`, `${site.path}/wp-content/`];
    const folders = Object.fromEntries(
      ['plugins', 'themes', 'muPlugins', 'uploads'].map((name) => [name, `${content}${name}/`]),
    );
    const layout = { root: top, content, config: `${top}wp-config.php`, ...folders };
    const view = { layout, owned: [], uncaptured: [], logs: [], memory: [], governing: [] };
    const plan = new SetupPlan(site);
    const refusal = await planOpenCode(plan, view, []).catch((error) => error.message);
    // Written even after a refusal, so that OpenCode can show what was refused.
    for (const step of plan.steps) await step.apply();
    return refusal ?? plan.problems.join('\n');
  }

  it("names each setting that would beat OpenCode's rules, and no other", async () => {
    for (const [files, message = /^$/] of SETTINGS) {
      freshMachine();
      assert.match(await verdictOn(files), message, JSON.stringify(files));
    }
  });

  itInFull('agrees with the real OpenCode on which do', async () => {
    const model = await startModel(() => [{ say: 'Done.' }]);
    try {
      for (const [files, message] of SETTINGS) {
        const env = { ...agentEnvironment(model.url), OPENCODE_DISABLE_MODELS_FETCH: '1' };
        freshMachine(env);
        await verdictOn(files);
        const { stdout } = await execa('opencode', ['debug', 'agent', 'build'], {
          cwd: site.path,
          env,
          extendEnv: false,
          input: '',
        });
        const fits = (pattern, name) => new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(name);
        const isDenied = (tool, name) =>
          JSON.parse(stdout).permission.findLast((rule) => fits(rule.permission, tool) && fits(rule.pattern, name))
            .action === 'deny';
        const holds = isDenied('edit', `${site.path.slice(1)}/wp-includes/a.php`) && isDenied('bash', 'tea pr merge 1');
        assert.equal(holds, !message, JSON.stringify(files));
      }
    } finally {
      await model.stop();
    }
  });
});
