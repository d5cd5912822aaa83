import { existsSync, readdirSync, rmdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import * as z from 'zod';
import { hostsAndPortsIn, type Environment } from '../exec/boundary';
import { folderFrom, inHome, readOptional } from '../exec/home';
import { keychains } from '../exec/private-paths';
import { failureFrom } from './failure';
import { reach } from './providers';
import { TOOL_SECONDS, TOOL_SERVER, type Runtime } from './runtime';
import { ensureEntries, foldersUp, protectedSettingsPaths } from './state';
import type { Transcript } from './transcript';

const state = (): string => folderFrom('CODEX_HOME', '.codex');

const SETTINGS = ['config.toml', '.env', 'AGENTS.md', 'plugins', 'prompts', 'rules', 'skills'];
/** Codex's own sandbox leaves these behind, empty, when it is ended by a signal. */
const PLACEHOLDERS = ['.agents', '.aws', '.codex'];
/** The checkout's hooks, plugins and instructions stay off, and so does all that reaches past the model. */
const OVERRIDES = [
  ...['approval_policy="never"', 'web_search="disabled"', 'notify=[]', 'project_doc_max_bytes=0'],
  ...['check_for_update_on_startup=false', 'analytics.enabled=false'],
  // A login shell would replace the PATH that the user's version manager made.
  'allow_login_shell=false',
  ...['hooks', 'plugins', 'apps', 'shell_snapshot', 'api_key_model_discovery', 'unbounded_connection_retries'].map(
    (feature) => `features.${feature}=false`,
  ),
];

const optional = z.string().optional();
const providerSchema = z.object({
  base_url: optional,
  env_key: optional,
  requires_openai_auth: z.boolean().optional(),
  env_http_headers: z.record(z.string(), z.string()).default({}),
});
const settingsSchema = z.object({
  model: optional,
  model_provider: z.string().default('openai'),
  model_providers: z.record(z.string(), providerSchema).default({}),
  openai_base_url: optional,
  chatgpt_base_url: optional,
  cli_auth_credentials_store: optional,
  mcp_servers: z.looseObject({}).default({}),
});

function settings(): z.output<typeof settingsSchema> {
  try {
    return settingsSchema.parse(parse(readOptional(join(state(), 'config.toml'))));
  } catch {
    // Codex says what is wrong with it.
    return settingsSchema.parse({});
  }
}

/** In a sandbox, macOS may not list its authorities for Codex. This variable adds to them; SSL_CERT_FILE would replace them. */
function certificatesOnMacos(): Environment {
  const isSet = Boolean(process.env.CODEX_CA_CERTIFICATE || process.env.SSL_CERT_FILE);
  return process.platform === 'darwin' && !isSet ? { CODEX_CA_CERTIFICATE: '/etc/ssl/cert.pem' } : {};
}

/** By default its sign-in is a file, and the Keychain holds only other programs' secrets. */
const usesKeychain = (): boolean => ['keyring', 'auto'].includes(settings().cli_auth_credentials_store ?? 'file');

const LOCAL_PROVIDERS: Record<string, string | undefined> = {
  ollama: 'http://localhost:11434',
  lmstudio: 'http://localhost:1234',
};

/** A TOML table that gives each of the keys the same value. */
const table = (keys: string[], value: string): string =>
  `{${keys.map((key) => `${JSON.stringify(key)}=${value}`).join()}}`;

const item = z.object({
  type: z.string(),
  text: optional,
  command: optional,
  tool: optional,
  arguments: z.looseObject({}).optional().catch(undefined),
  changes: z.array(z.object({ path: z.string() })).optional(),
});
const eventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal(['item.started', 'item.completed']), item }),
  z.object({
    type: z.literal('turn.completed'),
    usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }).optional(),
  }),
  z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) }),
  z.object({ type: z.literal('error'), message: z.string() }),
]);

function readEvent(line: unknown, transcript: Transcript): void {
  const event = eventSchema.safeParse(line).data;
  if (event?.type === 'turn.failed') transcript.failure ??= failureFrom(event.error.message);
  else if (event?.type === 'error') transcript.retry(event.message);
  else if (event?.type === 'turn.completed') {
    transcript.spend({ inputTokens: event.usage?.input_tokens, outputTokens: event.usage?.output_tokens });
    transcript.complete = true;
  } else if (event?.type === 'item.started') {
    // What it said before using a tool is not its answer.
    if (event.item.command ?? event.item.tool) transcript.text = '';
    if (event.item.tool) transcript.act(event.item.tool, event.item.arguments);
    if (event.item.command) transcript.act('run', { command: event.item.command });
  } else if (event) {
    // Its own warnings are items too.
    if (event.item.type !== 'error') transcript.progress();
    if (event.item.type === 'agent_message') transcript.text = event.item.text ?? '';
    // The event names the file and not the edit, so two edits of one file count as different.
    for (const { path } of event.item.changes ?? []) transcript.act('edit', { path, edit: JSON.stringify(line) });
  }
}

const codex: Runtime = {
  title: 'Codex',
  program: 'codex',
  install: 'npm install -g @openai/codex',
  tested: '0.177.4',
  ciKeys: ['CODEX_API_KEY'],
  privatePaths: () => [state(), inHome('.codex')],
  vendor: () => 'openai',
  certificateVariables: ['CODEX_CA_CERTIFICATE', 'SSL_CERT_FILE'],
  environment: (sandboxed) => (sandboxed ? certificatesOnMacos() : {}),
  reader: (transcript) => ({ event: (line) => readEvent(line, transcript) }),

  signIn() {
    const { model_provider: name, model_providers: providers, openai_base_url, chatgpt_base_url } = settings();
    const provider = providers[name];
    const keys = [provider?.env_key ?? [], Object.values(provider?.env_http_headers ?? {})].flat();
    const urls = [provider?.base_url ?? LOCAL_PROVIDERS[name], openai_base_url, chatgpt_base_url];
    const { variables, hosts, readable } = reach(['openai', name]);
    return {
      variables: [...variables, ...keys, 'CODEX_{HOME,API_KEY,ACCESS_TOKEN,CA_CERTIFICATE,REFRESH_TOKEN_URL_OVERRIDE}'],
      keys,
      access: {
        hosts: [...hosts, ...hostsAndPortsIn([...urls, process.env.CODEX_REFRESH_TOKEN_URL_OVERRIDE].join(' '))],
        writable: [state(), ...(usesKeychain() ? [keychains()] : [])],
        readable: [...readable, ...protectedSettingsPaths(state(), [...SETTINGS, 'hooks.json', 'packages', 'bin'])],
        hidden: ['sessions', 'archived_sessions', 'shell_snapshots', 'history.jsonl'].map((entry) =>
          join(state(), entry),
        ),
      },
    };
  },

  async checkSignIn({ run, sandboxed }) {
    const { model_provider: name, model_providers: providers, openai_base_url, chatgpt_base_url, ...more } = settings();
    const { env_key: key, base_url = LOCAL_PROVIDERS[name], requires_openai_auth } = providers[name] ?? {};
    if (key && !process.env[key]) return { advice: `Set ${key}, which its provider \`${name}\` asks for.` };
    if (key || (name !== 'openai' && !requires_openai_auth)) return { endpoint: base_url };
    const configured = name === 'openai' ? (openai_base_url ?? process.env.OPENAI_BASE_URL) : base_url;
    const withKey = { endpoint: configured ?? 'https://api.openai.com' };
    const withSubscription = { endpoint: configured ?? chatgpt_base_url ?? 'https://chatgpt.com' };
    if (process.env.CODEX_API_KEY) return withKey;
    if (process.env.CODEX_ACCESS_TOKEN) return withSubscription;
    if (more.cli_auth_credentials_store === 'keyring' && sandboxed && process.platform === 'linux') {
      return {
        advice:
          'The sandbox cannot reach the keyring. Set `cli_auth_credentials_store = "file"` in its config.toml, then run `codex login`.',
      };
    }
    const { ok, output } = await run('codex', 'login', 'status');
    if (!ok) return { advice: `Run \`codex login\`, or set CODEX_API_KEY. It says: ${output}` };
    if (output.includes('API key')) return withKey;
    return output.includes('ChatGPT') ? withSubscription : { endpoint: configured };
  },

  before({ sandboxed, place }) {
    if (sandboxed) ensureEntries(state(), SETTINGS);
    const paths = foldersUp(place).flatMap((folder) => PLACEHOLDERS.map((name) => join(folder, name)));
    const absent = paths.filter((path) => !existsSync(path));
    return () => {
      for (const path of absent.filter(existsSync)) {
        if (statSync(path).isDirectory() && readdirSync(path).length === 0) rmdirSync(path);
      }
    };
  },

  invoke({ model, writes, sandboxed, place, keys, tools: [command, ...args] = [] }) {
    // Its sandbox cannot start inside ours, which then keeps a read-only role from writing.
    const own = writes
      ? ['workspace-write', '--add-dir', place.root, '--add-dir', join(place.root, '.git')]
      : ['read-only'];
    // On Windows it takes `workspace-write` for `read-only`.
    const open = sandboxed || (writes && process.platform === 'win32');
    const overrides = [
      ...OVERRIDES,
      `projects=${table(foldersUp(place), '{trust_level="untrusted"}')}`,
      `mcp_servers=${table(Object.keys(settings().mcp_servers), '{enabled=false}')}`,
      ...(command
        ? [
            `mcp_servers.${TOOL_SERVER}={command=${JSON.stringify(command)},args=${JSON.stringify(args)},tool_timeout_sec=${TOOL_SECONDS}}`,
          ]
        : []),
      'shell_environment_policy.inherit="all"',
      `shell_environment_policy.exclude=${JSON.stringify(keys)}`,
      'sandbox_workspace_write.network_access=true',
    ];
    return {
      command: [
        ...['codex', 'exec', '--json', '--ephemeral', '--skip-git-repo-check'],
        ...['--sandbox', ...(open ? ['danger-full-access'] : own)],
        ...overrides.flatMap((override) => ['-c', override]),
        ...(model ? [`--model=${model}`] : []),
        '-',
      ],
    };
  },
};

export default codex;
