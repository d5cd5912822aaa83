import assert from 'node:assert/strict';
import { isAgentPath, parseAgentFile } from '../../server/src/model/agent-file';
import { parseFrontMatter } from '../../server/src/model/front-matter';
import { parseRequest } from '../../server/src/model/request';
import { agentText, applyFix, problemsOf } from '../support/lint';

const PATH = '.claude/agents/a.md';
const plain = (lines) => `---\nname: a\n${lines}\n---\nNothing reads the body.\n`;
const summary = async (text, path = PATH) =>
  (await problemsOf(path, text)).map(({ rule, severity }) => `${rule} ${severity}`);

describe('agent files', () => {
  const clean = agentText({
    name: 'scoper',
    stage: '1-scope',
    humanGate: 'a person decides',
    gates: ['read-only', 'receipts'],
  });

  it('are read alike, however they were saved', () => {
    const read = (text) => ({ ...parseAgentFile(PATH, text), body: undefined });
    const agent = read(clean);
    assert.deepEqual(
      [agent.role, agent.order, agent.humanGate, agent.gates],
      ['scope', 1, 'a person decides', ['read-only', 'receipts']],
    );
    for (const variant of [
      `\uFEFF${clean}`,
      clean.replaceAll('\n', '\r\n'),
      clean.replaceAll('\n', '\r'),
      clean.replace(/\w+:/g, (key) => key.toUpperCase()),
      clean.replace('[read-only, receipts]', 'Read-Only, receipts'),
      clean.replace('[read-only, receipts]', '\n    - read-only\n    - receipts'),
      clean.replace('One stage.', 'Use when: a request comes in'),
      clean.replace('1-scope', '01 Scope').replaceAll('---', '--- '),
    ])
      assert.deepEqual(read(variant), agent, variant);
  });

  it('give their tools from a string, a list or a map', () => {
    const tools = (line) => parseAgentFile(PATH, plain(line)).tools;
    assert.deepEqual(tools('tools: Read, Bash(a, b)'), ['Read', 'Bash(a, b)']);
    assert.deepEqual(tools('tools: { write: false, bash: true }'), ['bash']);
    assert.equal(tools('model: opus'), undefined);
  });

  it("are found in each tool's folders", () => {
    for (const path of [
      '.claude/agents/x/a.md',
      '.claude/skills/a/SKILL.md',
      '.opencode/agent/a.md',
      '.github/agents/a.agent.md',
    ])
      assert.ok(isAgentPath(path), path);
    for (const path of ['.claude/skills/a/notes.md', 'docs/a.md', '.claude/commands/a.md'])
      assert.ok(!isAgentPath(path), path);
  });

  for (const description of [
    'Use when: asked',
    'Examples:\n\n<example>\nContext: One.\nuser: "Hi"\n</example>\n<example>\nuser: "Again"\n</example>',
    'Starts here\n  and goes on: there',
    '[beta] Reviews code',
    '"Quoted" and more',
  ]) {
    it(`get one warning, whose fix keeps the text, for the description ${JSON.stringify(description.slice(0, 20))}`, async () => {
      const text = plain(`description: ${description}\nmodel: opus`);
      assert.deepEqual(await summary(text), ['format warning']);
      assert.equal(parseAgentFile(PATH, text).model, 'opus');
      const fixed = await applyFix(text, (await problemsOf(PATH, text))[0]);
      assert.deepEqual(await summary(fixed), []);
      assert.deepEqual(parseFrontMatter(fixed).data, parseFrontMatter(text).data);
    });
  }

  it("get no claim rule in a plugin's own folders", async () => {
    assert.deepEqual(await summary(plain('description: d'), 'plugins/x/agents/a.md'), []);
  });

  for (const [what, text, message] of [
    ['is never closed', '---\nname: a\n', /never closed/],
    ['is a list', '---\n- a\n---\n', /key: value/],
    ['is indented with tabs', plain('metadata:\n\tpipeline: p'), /Tabs/],
    ['has a key out of line', plain('description: d\n  metadata:\n    x: y'), /cannot be read/],
    ['has an open bracket in a pipeline', clean.replace('receipts]', 'receipts'), /brackets/],
    ['sets a gate twice', clean.replace('  gates', '  Human_Gate: a person merges\n  gates'), /set twice/],
    ['is UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le').toString(), /UTF-8/],
  ]) {
    it(`get an error when the front matter ${what}`, async () => {
      const [problem, ...rest] = await problemsOf(PATH, text, ['format']);
      assert.deepEqual([problem.severity, rest], ['error', []]);
      assert.match(problem.message, message);
    });
  }

  it('are never run as code', () => {
    for (const language of ['js', 'javascript', ' JS']) {
      const { flaws } = parseFrontMatter(`---${language}\n{ a: (globalThis.ran = true) }\n---\n`);
      assert.match(flaws[0].message, /must be YAML/);
    }
    assert.equal(globalThis.ran, undefined);
  });

  const bomb = Array.from(
    { length: 9 },
    (_, level) => `k${level + 1}: &k${level + 1} [${Array(9).fill(`*k${level}`)}]`,
  );
  for (const [what, text, message] of [
    ['aliases', plain(`k0: &k0 [x]\n${bomb.join('\n')}`), /aliases/],
    ['an alias in itself', plain('k: &k [*k]'), /holds itself/],
    ['nesting', plain(`k: ${'['.repeat(10_000)}`), /nested more than 32/],
    ['long front matter', plain(`k: ${'x'.repeat(40_000)}`), /longer than 32000/],
    ['a long file', plain('k: v') + 'x'.repeat(1_000_000), /more than 1000000 characters/],
  ]) {
    it(`get one finding past the limit on ${what}`, async () => {
      const problems = await problemsOf(PATH, text);
      assert.equal(problems.length, 1);
      assert.match(problems[0].message, message);
    });
  }
});

describe('a request', () => {
  it('takes its title from its front matter, else its first line', () => {
    assert.deepEqual(parseRequest('a', '\uFEFF---\r\nTitle: Hide them\r\n---\r\nPlease.\r\n'), {
      id: 'a',
      title: 'Hide them',
      body: 'Please.',
    });
    assert.equal(parseRequest('a', '<!-- template -->\n\n# Support C#\nPlease.').title, 'Support C#');
  });

  it('loses no text that stands between two rules', () => {
    assert.match(parseRequest('a', '---\nPlease hide them.\n---\nThanks').body, /Please hide them/);
  });

  it('is refused when empty or too long', () => {
    for (const text of ['', ' \n', '---\ntitle: x\n---\n', '<!-- say\nwhat -->\n', '#\n'])
      assert.throws(() => parseRequest('a', text), /"a" is empty/);
    assert.throws(() => parseRequest('a', 'x'.repeat(200_001)), /limit is 200000/);
  });
});
