// What `format` says of an agent file, beside what the real program does with it.
import assert from 'node:assert/strict';
import { execa } from 'execa';
import { tempFolder, writeFiles } from '../support/repo';
import { problemsIn } from '../support/rule';
import { scriptedProject } from '../support/scripted';
import { sample } from '../support/table';
import { agentEnvironment } from './support';
import { startWire } from './wire';

const fileOf = (lines) => `---\n${lines}\n---\nReview the change.\n`;
const lint = (path, lines) => problemsIn(fileOf(lines), 'format', { kind: 'plain-agent', path });

describe("an agent file's front matter", () => {
  let wire;
  before(async () => (wire = await startWire([{ say: 'Hello.' }])));
  after(() => wire.stop());

  function start(command, files) {
    const env = {
      ...agentEnvironment(wire.url),
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
    };
    const cwd = tempFolder('project');
    writeFiles(cwd, files);
    return execa(command[0], command.slice(1), { cwd, env, extendEnv: false, input: 'Hello.', reject: false });
  }

  describe('for OpenCode', () => {
    const path = '.opencode/agent/review.md';
    const REFUSED = [
      ...['color: orange', 'color: #FF8800', 'color: "#F80"', 'mode: sub-agent', 'description: [a, b]', 'description:'],
      ...['tools: [read, grep]', 'tools: Read, Grep', 'tools: { write: no }', 'tools: { write: "false" }'],
      ...[
        'temperature: low',
        'temperature: "0.1"',
        'steps: 0',
        'maxSteps: 1.5',
        'hidden: yes',
        'model: 4',
        'options: x',
      ],
      ...['permission: never', 'permission: { edit: false }', 'permission: { webfetch: { "*": deny } }'],
    ];
    const TAKEN = [
      ...['color: "#ff8800"', 'color: accent', 'mode: subagent', 'description: Use when: a change is ready'],
      ...['tools: { write: false, "mcp_*": True }', 'temperature: 0.1\ntop_p: 1', 'steps: 5', 'hidden: true'],
      ...['permission: deny', 'permission: { edit: deny, bash: { "git *": allow } }', 'reasoningEffort: high'],
      ...['Color: orange', 'name: 5', 'model: sonnet', 'metadata: { gates: [a] }'],
    ];
    const load = (all) =>
      start(
        ['opencode', 'debug', 'config', '--pure'],
        Object.fromEntries(all.map((lines, index) => [`.opencode/agent/a${index}.md`, fileOf(lines)])),
      );

    it('is an error where it does not fit the schema, which does not stop a run', async () => {
      for (const lines of REFUSED) {
        const [{ severity, message }, ...others] = await lint(path, lines);
        assert.deepEqual([severity, others], ['error', []], lines);
        assert.match(message, new RegExp(`^OpenCode will not start.*\`${lines.split(':')[0]}\` must be`));
      }
      const { cli } = scriptedProject({ files: { [path]: fileOf('color: orange') } });
      assert.match((await cli(['lint'])).stdout, /review\.md[^]*OpenCode will not start/);
      assert.equal((await cli(['run', 'shout', '--until', 'scope'])).exitCode, 0);
    });

    it('is no error where the real program starts', async () => {
      for (const lines of TAKEN)
        assert.doesNotMatch(JSON.stringify(await lint(path, lines)), /"error"|OpenCode/, lines);
      const { exitCode, stderr } = await load(TAKEN);
      assert.equal(exitCode, 0, stderr);
    });

    for (const lines of sample(REFUSED, 1)) {
      it(`stops the real program with \`${lines}\``, async () => {
        const { exitCode, stderr } = await load([lines]);
        assert.notEqual(exitCode, 0);
        assert.match(stderr, /a0\.md/);
      });
    }
  });

  describe('for Claude Code', () => {
    const SKIPPED = [
      'name: team:review',
      'name: -review',
      `name: ${'x'.repeat(257)}`,
      'description: [a]',
      'hooks: none',
      'hooks: { PreToolUse: x }',
    ];
    const IGNORED = [
      'permissionMode: readonly',
      'isolation: docker',
      'memory: all',
      'background: nope',
      'maxTurns: 0',
      'effort: huge',
    ];
    const TAKEN = [
      'color: teal',
      'tools: [Read]',
      'permissionMode: plan',
      'maxTurns: 5',
      'effort: 3',
      'background: true',
      'hooks: { Stop: [] }',
      'hooks:',
    ];

    it('gets a warning where the real program skips the agent, or ignores a setting', async () => {
      const cases = [...SKIPPED, ...IGNORED, ...TAKEN].map((line, index) => {
        const others = [`name: a${index}`, 'description: Reviews.'].filter(
          (own) => own.split(':')[0] !== line.split(':')[0],
        );
        return { line, path: `.claude/agents/a${index}.md`, lines: [...others, line].join('\n') };
      });
      const files = Object.fromEntries(cases.map(({ path, lines }) => [path, fileOf(lines)]));
      const { stdout } = await start(['claude', '-p', '--output-format', 'stream-json', '--verbose'], files);
      const loaded = JSON.parse(/"agents":(\[.*?\])/.exec(stdout)[1]);
      for (const { line, path, lines } of cases) {
        const said = (await lint(path, lines)).map(({ severity, message }) => `${severity} ${message.split(':')[0]}`);
        const effect = SKIPPED.includes(line) ? 'skips this agent' : IGNORED.includes(line) && 'ignores this setting';
        assert.deepEqual(said, effect ? [`warning Claude Code ${effect}`] : [], line);
        assert.equal(loaded.includes(/^name: (.*)/m.exec(lines)[1]), !SKIPPED.includes(line), line);
      }
    });
  });
});
