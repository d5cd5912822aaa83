// The real agent CLIs, from this folder's own install, against a scripted model on loopback. No real key is used.
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LLMock } from '@copilotkit/aimock';
import { tempFolder, writeFiles } from '../support/repo';

export const KINDS = ['claude-code', 'codex', 'opencode'];
export const DUMMY_KEY = 'dummy-key-for-the-scripted-model';

const BIN = fileURLToPath(new URL('node_modules/.bin', import.meta.url));

/** What to put under `runtimes` for each CLI. */
export const RUNTIME = {
  'claude-code': { kind: 'claude-code', model: 'claude-sonnet-4-5' },
  codex: { kind: 'codex', model: 'scripted' },
  opencode: { kind: 'opencode', model: 'scripted/claude-scripted' },
};

const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** Each step as each CLI's tool call. Codex does everything through its shell. */
const TOOLS = {
  'claude-code': {
    exitPlanMode: () => ['ExitPlanMode', {}],
    write: ({ write, content }) => ['Write', { file_path: write, content }],
    read: ({ read }) => ['Read', { file_path: read }],
    run: ({ run }) => ['Bash', { command: run }],
    search: ({ search }) => ['Grep', { pattern: search, output_mode: 'content' }],
    tool: ({ tool, input }) => [`mcp__lineclear_run__${tool}`, input],
  },
  codex: {
    patch: ({ patch, content }) => [
      'exec_command',
      {
        cmd: `apply_patch <<'END'\n*** Begin Patch\n*** Add File: ${patch}\n${content.trimEnd().replace(/^/gm, '+')}\n*** End Patch\nEND`,
      },
    ],
    write: ({ write, content }) => [
      'exec_command',
      { cmd: `mkdir -p "$(dirname ${quote(write)})" && printf %s ${quote(content)} > ${quote(write)}` },
    ],
    run: ({ run }) => ['exec_command', { cmd: run, yield_time_ms: 30_000 }],
    search: ({ search }) => ['exec_command', { cmd: `grep -rn --exclude-dir=.git ${quote(search)} .` }],
    tool: ({ tool, input }) => [`mcp__lineclear_run__${tool}`, input],
  },
  opencode: {
    write: ({ write, content }) => ['write', { filePath: write, content }],
    read: ({ read }) => ['read', { filePath: read }],
    run: ({ run }) => ['bash', { command: run, description: 'Run' }],
    search: ({ search }) => ['grep', { pattern: search }],
    tool: ({ tool, input }) => [`lineclear_run_${tool}`, input],
  },
};

const textOf = ({ content }) =>
  Array.isArray(content) ? content.map(({ text }) => text ?? '').join('\n') : (content ?? '');

function kindOf({ model }) {
  return model === 'scripted' ? 'codex' : model === 'claude-scripted' ? 'opencode' : 'claude-code';
}

/**
 * Starts the scripted model. `script(prompt, kind, request)` gives a conversation's steps, one for each request; the last repeats:
 * `{ write: path, content }`, `{ run: command }`, `{ search: pattern }`, `{ say: text }`, `{ status: 429 }`,
 * `{ tool: name, input }` for one of the engine's MCP tools, Codex's `{ patch: path, content }`, Claude Code's `{ exitPlanMode }`.
 * Claude Code overwrites only a file that it has read, by `{ read: path }`, which Codex lacks.
 */
export async function startModel(script, fixtureOptions = {}) {
  const mock = new LLMock({ host: '127.0.0.1', port: 0 });
  const model = {
    /** What the tools gave back in the latest conversation. */
    results: [],
    requests: 0,
    mock,
    stop: () => mock.stop(),
  };
  const respond = (request) => {
    model.requests++;
    const kind = kindOf(request);
    const from = (role) => request.messages.filter((message) => message.role === role).map(textOf);
    model.results = from('tool');
    const steps = script(from('user').join('\n'), kind, request);
    const step = steps[Math.min(model.results.length, steps.length - 1)];
    if (step.status)
      return { status: step.status, error: { message: 'The scripted model refuses.', type: 'api_error' } };
    const usage = { input_tokens: 1000, output_tokens: 100 };
    if ('say' in step) return { content: step.say, usage };
    const [name, input] = TOOLS[kind][Object.keys(step).find((key) => key in TOOLS[kind])](step);
    return { toolCalls: [{ name, arguments: JSON.stringify(input) }], usage };
  };
  mock.addFixture({ match: { predicate: () => true }, response: respond, chunkSize: 2000, ...fixtureOptions });
  return Object.assign(model, { url: await mock.start() });
}

/** A whole environment, with a fresh HOME, in which all three CLIs are signed in to the model at `url`. */
export function agentEnvironment(url) {
  const home = tempFolder('home');
  writeFiles(home, {
    '.codex/config.toml': [
      'model_provider = "scripted"',
      '[model_providers.scripted]',
      'name = "scripted"',
      `base_url = "${url}/v1"`,
      'wire_api = "responses"',
      'env_key = "SCRIPTED_KEY"',
      'request_max_retries = 0',
      'stream_max_retries = 0',
      '',
    ].join('\n'),
    '.config/opencode/opencode.json': JSON.stringify({
      $schema: 'https://opencode.ai/config.json',
      provider: {
        scripted: {
          npm: '@ai-sdk/anthropic',
          options: { baseURL: `${url}/v1`, apiKey: '{env:SCRIPTED_KEY}' },
          models: { 'claude-scripted': { cost: { input: 3, output: 15 } } },
        },
      },
    }),
    // OpenCode fetches its plugin library at each start, unless npm is offline.
    '.npmrc': 'offline=true\n',
  });
  return {
    PATH: `${BIN}${delimiter}${process.env.PATH}`,
    HOME: home,
    LINECLEAR_HOME: join(home, 'state'),
    // Whatever else a CLI would fetch ends at the mock too.
    HTTPS_PROXY: url,
    NO_PROXY: '127.0.0.1,localhost',
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: DUMMY_KEY,
    CLAUDE_CODE_MAX_RETRIES: '0',
    SCRIPTED_KEY: DUMMY_KEY,
    OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
  };
}

/** Dummy tokens of a Codex subscription, which expire at `exp`. */
export function subscriptionSignIn(exp, refresh = 'dummy') {
  const part = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
  const claims = { exp, 'https://api.openai.com/auth': { chatgpt_account_id: 'dummy' } };
  const token = `${part({ alg: 'none' })}.${part(claims)}.dummy`;
  return { id_token: token, access_token: token, refresh_token: refresh, account_id: 'dummy' };
}
