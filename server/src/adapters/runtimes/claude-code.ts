import { join } from 'node:path';
import { z } from 'zod';
import type { Environment } from '../exec/boundary';
import { isSecretName } from '../exec/environment';
import { folderFrom, inHome, readOptional } from '../exec/home';
import { keychains } from '../exec/private-paths';
import { reach } from './providers';
import { TOOL_SERVER, type Runtime } from './runtime';
import { ensureEntries, settingsIn, settingsOf } from './state';
import { troubleFrom } from './transcript';

const state = (): string => folderFrom('CLAUDE_CONFIG_DIR', '.claude');

/** What the user's own sessions load and run. */
const SETTINGS = ['settings.json', 'CLAUDE.md', 'agents', 'commands', 'hooks', 'plugins', 'rules', 'skills'];
/** The user's other sessions. An agent gets empty ones, which vanish with it. */
const SESSIONS = ['projects', 'sessions', 'session-env', 'shell-snapshots'];
const CLOUDS = { BEDROCK: 'amazon-bedrock', VERTEX: 'google-vertex', FOUNDRY: 'azure' };

const settingsSchema = z.object({ env: z.record(z.string(), z.coerce.string()).default({}) });
const ownVariables = (): Environment =>
  settingsIn(readOptional(join(state(), 'settings.json')), settingsSchema)?.env ?? {};

const count = z.number().catch(0);
const block = z.object({ type: z.string(), name: z.string().optional(), input: z.looseObject({}).optional() });
const eventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('system'), model: z.string().optional() }),
  z.object({ type: z.literal('assistant'), message: z.object({ content: z.array(block) }) }),
  z.object({
    type: z.literal('result'),
    subtype: z.string(),
    is_error: z.boolean(),
    result: z.string().nullish(),
    errors: z.array(z.string()).optional(),
    api_error_status: z.number().nullish(),
    total_cost_usd: count,
    usage: z
      .object({
        input_tokens: count,
        cache_creation_input_tokens: count,
        cache_read_input_tokens: count,
        output_tokens: count,
      })
      .optional(),
  }),
]);

export const claudeCode: Runtime = {
  title: 'Claude Code',
  program: 'claude',
  install: 'npm install -g @anthropic-ai/claude-code',
  tested: '2.1.358',
  ciKeys: ['ANTHROPIC_API_KEY'],
  privatePaths: () => [state(), inHome('.claude'), inHome('.claude.json'), inHome('.claude.json.backup')],
  vendor: () => 'anthropic',

  signIn() {
    const own = ownVariables();
    const env = { ...process.env, ...own };
    const clouds = Object.entries(CLOUDS).filter(([name]) => /^(1|true)$/i.test(env[`CLAUDE_CODE_USE_${name}`] ?? ''));
    const { variables, hosts, readable } = reach(['anthropic', ...clouds.map(([, provider]) => provider)], own);
    return {
      variables: [
        ...variables,
        ...['CLAUDE_CONFIG_DIR', 'CLAUDE_CODE_{OAUTH,USE,SKIP,CLIENT,MAX,DISABLE}_*', 'DISABLE_*'],
        ...['API_TIMEOUT_MS', 'MAX_THINKING_TOKENS', 'BASH_*_TIMEOUT_MS', 'CLAUDE_CODE_GIT_BASH_PATH'],
      ],
      keys: ['ANTHROPIC_CUSTOM_HEADERS', ...Object.keys(own).filter(isSecretName)],
      access: {
        hosts,
        proxy: own.HTTPS_PROXY ?? own.https_proxy,
        writable: [state(), keychains()],
        readable: [...readable, inHome('.claude.json'), ...settingsOf(state(), [...SETTINGS, '.claude.json', 'local'])],
        hidden: [...SESSIONS, 'ide', 'file-history'].map((name) => join(state(), name)),
        locks: [`${state()}.lock`],
      },
    };
  },

  async signInObstacle({ ask }) {
    const { ANTHROPIC_API_KEY, ANTHROPIC_AUTH_TOKEN, CLAUDE_CODE_OAUTH_TOKEN } = { ...process.env, ...ownVariables() };
    if (ANTHROPIC_API_KEY || ANTHROPIC_AUTH_TOKEN || CLAUDE_CODE_OAUTH_TOKEN) return undefined;
    const { stdout } = await ask('auth', 'status');
    return (
      settingsIn(stdout, z.object({ loggedIn: z.literal(false) })) &&
      'Run `claude auth login`, or set ANTHROPIC_API_KEY.'
    );
  },

  before({ sandboxed }) {
    if (sandboxed) ensureEntries(state(), [...SETTINGS, ...SESSIONS]);
    return undefined;
  },

  invoke({ model, writes, sandboxed, usd, keys, tools: [command, ...args] = [] }, { file, proxyEnv }) {
    const tools = writes ? 'Bash,Edit,Write,Read,Grep,Glob' : 'Read,Grep,Glob';
    const allowed = command ? `${tools},mcp__${TOOL_SERVER}` : tools;
    const mcpServers = { [TOOL_SERVER]: { command, args } };
    // These beat the user's settings, whose proxy could not be reached from inside ours.
    const settings = { disableAllHooks: true, env: proxyEnv, ...(sandboxed && { sandbox: { enabled: false } }) };
    return {
      command: [
        ...['claude', '-p', '--output-format', 'stream-json', '--verbose', '--no-session-persistence'],
        ...['--setting-sources', 'user', '--strict-mcp-config', '--disable-slash-commands'],
        ...(command ? ['--mcp-config', file('mcp.json', JSON.stringify({ mcpServers }))] : []),
        ...['--settings', file('settings.json', JSON.stringify(settings))],
        ...['--permission-mode', writes ? 'acceptEdits' : 'dontAsk', '--tools', tools, '--allowedTools', allowed],
        ...(Number.isFinite(usd) ? ['--max-budget-usd', String(usd)] : []),
        ...(model && model !== 'inherit' ? [`--model=${model}`] : []),
      ],
      env: {
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
        CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
        CLAUDE_CODE_MAX_RETRIES: process.env.CLAUDE_CODE_MAX_RETRIES ?? '4',
        // Sourced before each command of the Bash tool.
        CLAUDE_ENV_FILE: file('forget-keys.sh', `unset ${keys.join(' ')}\n`),
      },
    };
  },

  read(line, transcript) {
    const event = eventSchema.safeParse(line).data;
    if (event?.type === 'system') transcript.model ??= event.model;
    if (event?.type === 'assistant') {
      for (const { type, name = '', input } of event.message.content)
        if (type === 'tool_use') transcript.act(name, input);
    }
    if (event?.type !== 'result') return;
    const { usage, result, errors = [event.subtype] } = event;
    transcript.usage = {};
    transcript.spend({
      inputTokens: usage && usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens,
      outputTokens: usage?.output_tokens,
      usd: event.total_cost_usd,
    });
    transcript.complete = true;
    // An HTTP error comes with the subtype "success".
    if (event.subtype === 'error_max_budget_usd') transcript.stop(transcript.outOfMoney());
    else if (event.is_error)
      transcript.trouble ??= troubleFrom(result || errors.join(' '), event.api_error_status ?? undefined);
    else transcript.text = result ?? '';
  },
};
