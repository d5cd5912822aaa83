import { join } from 'node:path';
import * as z from 'zod';
import type { Environment } from '../exec/boundary';
import { isSecretName } from '../exec/environment';
import { folderFrom, inHome, readOptional } from '../exec/home';
import { keychains } from '../exec/private-paths';
import { failureFrom } from './failure';
import { reach } from './providers';
import { TOOL_SERVER, type OutputReader, type Runtime } from './runtime';
import { ensureEntries, parseJsonWith, protectedSettingsPaths } from './state';
import type { Transcript } from './transcript';

const state = (): string => folderFrom('CLAUDE_CONFIG_DIR', '.claude');

/** What the user's own sessions load and run. */
const SETTINGS = ['settings.json', 'CLAUDE.md', 'agents', 'commands', 'hooks', 'plugins', 'rules', 'skills'];
/** The user's other sessions. An agent gets empty ones, which vanish with it. */
const SESSIONS = ['projects', 'sessions', 'session-env', 'shell-snapshots'];
const CLOUDS = {
  BEDROCK: 'amazon-bedrock',
  VERTEX: 'google-vertex',
  FOUNDRY: 'azure',
  MANTLE: 'amazon-bedrock',
  ANTHROPIC_AWS: 'amazon-bedrock',
  ANTHROPIC_GOOGLE_CLOUD: 'google-vertex',
};
/** `CLAUDE_CODE_USE_BEDROCK` */
const CLOUD_SWITCH = /^CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE|GATEWAY|ANTHROPIC_\w+)$/;

/** What else it keeps of the user's other projects. */
const OTHER_WORK = ['ide', 'file-history', 'history.jsonl', 'paste-cache', 'plans', 'todos'];

/** What an organisation sets for all its users. It beats their own settings. */
const MANAGED_SETTINGS = [
  '/etc/claude-code/managed-settings.json',
  '/Library/Application Support/ClaudeCode/managed-settings.json',
];

const settingsSchema = z.object({
  env: z.record(z.string(), z.coerce.string()).default({}),
  apiKeyHelper: z.string().optional(),
});
const allSettings = (): z.output<typeof settingsSchema>[] =>
  [inHome('.claude.json'), join(state(), 'settings.json'), ...MANAGED_SETTINGS].flatMap(
    (path) => parseJsonWith(readOptional(path), settingsSchema) ?? [],
  );
const ownVariables = (): Environment => Object.fromEntries(allSettings().flatMap(({ env }) => Object.entries(env)));

const isOn = (value = ''): boolean => /^(1|true|yes|on)$/i.test(value);

const hasKey = (env: NodeJS.ProcessEnv): boolean =>
  Boolean(env.ANTHROPIC_API_KEY || env.ANTHROPIC_AUTH_TOKEN || env.CLAUDE_CODE_OAUTH_TOKEN);

/** A cloud's own address depends on regions and profiles, so it is known only where a variable gives it. */
function endpointOf(env: NodeJS.ProcessEnv): string | undefined {
  const cloud = Object.keys(env).find((name) => CLOUD_SWITCH.test(name) && isOn(env[name]));
  if (cloud) return env[`ANTHROPIC_${cloud.replace('CLAUDE_CODE_USE_', '')}_BASE_URL`];
  return env.ANTHROPIC_UNIX_SOCKET ? undefined : env.ANTHROPIC_BASE_URL || 'https://api.anthropic.com';
}

/** How Claude Code asks the model to go on with a reply that reached `max_tokens`. */
const CONTINUE_PROMPT = 'Pick up mid-thought';
/** The model's name on a message that Claude Code wrote itself, such as an error. */
const NO_MODEL = '<synthetic>';

const count = z.number().catch(0);
const block = z.object({
  type: z.string(),
  text: z.string().default(''),
  name: z.string().default(''),
  input: z.looseObject({}).optional(),
});
const message = z.object({ model: z.string().optional(), content: z.array(block) });
const resultSchema = z.object({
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
});
const eventSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('system'),
    subtype: z.string().optional(),
    model: z.string().optional(),
    retry_delay_ms: count,
    error_status: count,
    error: z.string().catch('no reply'),
  }),
  z.object({ type: z.literal(['assistant', 'user']), message }),
  resultSchema,
]);

function readResult(event: z.output<typeof resultSchema>, earlierParts: string, transcript: Transcript): void {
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
    transcript.failure ??= failureFrom(result || errors.join(' '), event.api_error_status ?? undefined);
  else transcript.text = earlierParts + (result ?? '');
}

/** The `result` event holds only the last reply, so the replies that were cut at `max_tokens` are kept here. */
function reader(transcript: Transcript): OutputReader {
  let earlierParts = '';
  let reply = '';
  return {
    event(line) {
      const event = eventSchema.safeParse(line).data;
      if (!event) return;
      if (event.type === 'result') readResult(event, earlierParts, transcript);
      else if (event.type === 'system') {
        transcript.model ??= event.model;
        const status = event.error_status ? ` (HTTP ${event.error_status})` : '';
        if (event.subtype === 'api_retry') transcript.retry(`API Error: ${event.error}${status}`, event.retry_delay_ms);
      } else if (event.type === 'user') {
        const goesOn = event.message.content.some(({ text }) => text.includes(CONTINUE_PROMPT));
        if (goesOn) earlierParts += reply;
        else if (reply) earlierParts = '';
        reply = '';
      } else if (event.message.model !== NO_MODEL) {
        transcript.progress();
        for (const { type, text, name, input } of event.message.content) {
          reply += text;
          if (type !== 'tool_use') continue;
          earlierParts = '';
          transcript.act(name, input);
        }
      }
    },
  };
}

const claudeCode: Runtime = {
  title: 'Claude Code',
  program: 'claude',
  install: 'npm install -g @anthropic-ai/claude-code',
  tested: '2.1.358',
  ciKeys: ['ANTHROPIC_API_KEY', 'CLAUDE_CODE_OAUTH_TOKEN'],
  privatePaths: () => [state(), inHome('.claude'), inHome('.claude.json'), inHome('.claude.json.backup')],
  vendor: () => 'anthropic',
  usesAgentFileModel: true,
  certificateVariables: ['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE'],
  reader,

  environment: () => ({
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
    CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
    CLAUDE_CODE_MAX_RETRIES: process.env.CLAUDE_CODE_MAX_RETRIES ?? '4',
  }),

  signIn() {
    const own = ownVariables();
    const env = { ...process.env, ...own };
    const clouds = Object.entries(CLOUDS).filter(([name]) => isOn(env[`CLAUDE_CODE_USE_${name}`]));
    const { variables, hosts, readable } = reach(['anthropic', ...clouds.map(([, provider]) => provider)], own);
    return {
      variables: [
        ...variables,
        ...['CLAUDE_CONFIG_DIR', 'CLAUDE_CODE_{OAUTH,USE,SKIP,CLIENT,MAX,DISABLE}_*', 'DISABLE_*'],
        ...['API_TIMEOUT_MS', 'MAX_THINKING_TOKENS', 'BASH_*_TIMEOUT_MS', 'CLAUDE_CODE_GIT_BASH_PATH'],
      ],
      keys: ['ANTHROPIC_CUSTOM_HEADERS', ...Object.keys(own).filter(isSecretName)],
      ownVariables: own,
      access: {
        hosts,
        proxy: own.HTTPS_PROXY ?? own.https_proxy,
        // The Keychain holds other programs' secrets too, so it stays closed where a variable signs in.
        writable: [state(), ...(hasKey(env) ? [] : [keychains()])],
        readable: [
          ...readable,
          inHome('.claude.json'),
          ...protectedSettingsPaths(state(), [...SETTINGS, '.claude.json', 'local']),
        ],
        hidden: [...SESSIONS, ...OTHER_WORK].map((name) => join(state(), name)),
        locks: [`${state()}.lock`],
        named: [...allSettings().flatMap(({ apiKeyHelper }) => apiKeyHelper ?? []), ...Object.values(own)],
      },
    };
  },

  async checkSignIn({ run, sandboxed }) {
    const env = { ...process.env, ...ownVariables() };
    const signedIn = { endpoint: endpointOf(env) };
    if (hasKey(env)) return signedIn;
    // `auth status` does not run the helper, and the sandbox may close what the helper reads.
    const helper = allSettings().findLast(({ apiKeyHelper }) => apiKeyHelper)?.apiKeyHelper;
    if (helper && sandboxed) {
      const { ok, output } = await run('/bin/sh', '-c', `exec >/dev/null\n${helper}`);
      return ok ? signedIn : { advice: `Its \`apiKeyHelper\` fails (${output}). Mend that, or set ANTHROPIC_API_KEY.` };
    }
    const { stdout } = await run('claude', 'auth', 'status');
    const status = parseJsonWith(stdout, z.object({ loggedIn: z.boolean() }));
    // Another version may answer in another form, which shows neither a fault nor a host.
    if (!status) return { endpoint: undefined };
    if (status.loggedIn) return signedIn;
    return {
      advice:
        'Run `claude auth login`, or set ANTHROPIC_API_KEY, or CLAUDE_CODE_OAUTH_TOKEN from `claude setup-token`.',
    };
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
      // Sourced before each command of the Bash tool.
      env: { CLAUDE_ENV_FILE: file('forget-keys.sh', `unset ${keys.join(' ')}\n`) },
    };
  },
};

export default claudeCode;
