import { join } from 'node:path';
import * as z from 'zod';
import { userPath } from '../../system/paths';
import { hostsAndPortsIn } from '../exec/boundary';
import { folderFrom, inConfigHome, readOptional } from '../exec/home';
import { reach } from './providers';
import { parseJsonWith } from './state';
import { PROVIDERS } from './vendors';

export const openCodeFolders = (): Record<'config' | 'data' | 'state' | 'cache', string> => ({
  config: inConfigHome('opencode'),
  data: join(folderFrom('XDG_DATA_HOME', '.local/share'), 'opencode'),
  state: join(folderFrom('XDG_STATE_HOME', '.local/state'), 'opencode'),
  cache: join(folderFrom('XDG_CACHE_HOME', '.cache'), 'opencode'),
});

const table = z.record(z.string(), z.looseObject({})).default({});
const settingsSchema = z.looseObject({
  model: z.string().optional(),
  provider: table,
  mcp: table,
  plugin: z.array(z.unknown()).optional(),
});
const recentSchema = z.object({ recent: z.array(z.object({ providerID: z.string(), modelID: z.string() })) });
const catalogueSchema = z.record(
  z.string(),
  z.object({ env: z.array(z.string()).default([]), api: z.string().optional() }),
);

function settingsTexts(): string[] {
  const { OPENCODE_CONFIG, OPENCODE_CONFIG_DIR, OPENCODE_CONFIG_CONTENT = '' } = process.env;
  const inside = (folder?: string): string[] =>
    folder ? ['config.json', 'opencode.json', 'opencode.jsonc'].map((name) => join(folder, name)) : [];
  const files = [...inside(openCodeFolders().config), OPENCODE_CONFIG ?? [], ...inside(OPENCODE_CONFIG_DIR)].flat();
  return [...files.map(readOptional), OPENCODE_CONFIG_CONTENT];
}

/** The user's settings, weakest first. */
export const allSettings = (): z.output<typeof settingsSchema>[] =>
  settingsTexts().flatMap((text) => parseJsonWith(text, settingsSchema) ?? []);

/** The model that OpenCode would choose, as `provider/model`. */
export function defaultModel(): string | undefined {
  const recent = parseJsonWith(readOptional(join(openCodeFolders().state, 'model.json')), recentSchema)?.recent[0];
  return allSettings().findLast(({ model }) => model)?.model ?? (recent && `${recent.providerID}/${recent.modelID}`);
}

/** `{env:NAME}`, which OpenCode replaces with that variable. */
const VARIABLE = /\{env:(\w+)\}/g;
const withVariables = (text: string): string => text.replace(VARIABLE, (_, name: string) => process.env[name] ?? '');

/** `{file:~/keys/model}`, which OpenCode replaces with that file's text. */
const FILE = /\{file:([^}]+)\}/g;

/** The files that the user's settings take text from. OpenCode does not start without one of them. */
export function includedFiles(): string[] {
  const texts = settingsTexts().join('\n');
  return [...texts.matchAll(FILE)].map(([, path = '']) => userPath(openCodeFolders().config, path));
}

const baseUrlSchema = z.object({ options: z.object({ baseURL: z.string() }) });

/** The URL of a provider's service, where it can be known without starting OpenCode. */
export function endpointOf(provider: string): string | undefined {
  const entries = allSettings().map((settings) => settings.provider[provider] ?? {});
  const configured = entries.flatMap((entry) => baseUrlSchema.safeParse(entry).data?.options.baseURL ?? []).at(-1);
  if (configured) return withVariables(configured);
  // A plugin, or a provider's other settings, may send its requests anywhere.
  const canRedirect = entries.some(({ api, npm }) => api ?? npm) || allSettings().some(({ plugin }) => plugin?.length);
  if (canRedirect) return undefined;
  const fromVariable = process.env[`${provider.toUpperCase()}_BASE_URL`];
  if (fromVariable) return fromVariable;
  // OpenAI has one host for keys and another for subscriptions.
  if (provider === 'openai' && !process.env.OPENAI_API_KEY) return undefined;
  return PROVIDERS[provider]?.endpoint;
}

/** What it takes to reach a model's provider. With no model, OpenCode may pick any that the user has a key for. */
export function providerOf(model: string | undefined): ReturnType<typeof reach> & { keys: string[] } {
  const configured = allSettings().flatMap(({ provider }) => Object.entries(provider));
  const known = Object.keys(PROVIDERS).filter((name) => !['amazon-bedrock', 'google-vertex', 'azure'].includes(name));
  const names = model ? model.split('/', 1) : [...known, ...configured.map(([name]) => name)];
  const catalogue = parseJsonWith(readOptional(join(openCodeFolders().cache, 'models.json')), catalogueSchema) ?? {};
  const entries = [...configured, ...Object.entries(catalogue)].filter(([name]) => names.includes(name));
  const text = JSON.stringify(entries);
  const keys = [
    ...[...text.matchAll(VARIABLE)].map(([, name = '']) => name),
    ...entries.flatMap(([, { env }]) => z.array(z.string()).safeParse(env).data ?? []),
  ];
  const { variables, hosts, readable } = reach(names);
  return {
    variables: [...variables, ...keys],
    keys,
    hosts: [...hosts, ...hostsAndPortsIn(withVariables(text))],
    readable,
  };
}
