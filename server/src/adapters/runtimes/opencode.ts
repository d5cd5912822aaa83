import { cpSync, existsSync, lstatSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import { z } from 'zod';
import type { Place } from '../../engine/ports';
import { inHome } from '../exec/home';
import { allSettings, defaultModel, folders, providerOf } from './opencode-settings';
import { TOOL_SERVER, type Runtime } from './runtime';
import { ensureEntries, foldersUp, settingsIn } from './state';
import { troubleFrom, type Transcript } from './transcript';
import { makerOf } from './vendors';

/** OpenCode retries for ever, and at once after a stream that was cut. */
const MOST_SETBACKS = 3;

const READS = { '*': 'deny', read: 'allow', grep: 'allow', glob: 'allow', list: 'allow', external_directory: 'allow' };
const WRITES = { ...READS, edit: 'allow', bash: 'allow', todowrite: 'allow' };

const count = z.number().catch(0);
const eventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('step_start') }),
  z.object({ type: z.literal('text'), part: z.object({ text: z.string() }) }),
  z.object({
    type: z.literal('tool_use'),
    part: z.object({ tool: z.string(), state: z.object({ input: z.looseObject({}).optional() }) }),
  }),
  z.object({
    type: z.literal('step_finish'),
    part: z.object({
      reason: z.string(),
      cost: count,
      tokens: z.object({
        input: count,
        output: count,
        reasoning: count,
        cache: z.object({ read: count, write: count }),
      }),
    }),
  }),
  z.object({
    type: z.literal('error'),
    error: z.object({
      name: z.string(),
      data: z.object({ message: z.string().optional(), statusCode: z.number().optional() }).optional(),
    }),
  }),
]);

/** No flag stops OpenCode from running a checkout's plugins, so they are out of the checkout while it works. */
function setAside(place: Place): () => void {
  const aside = `${place.root}.aside`;
  const names = ['.opencode', 'opencode.json', 'opencode.jsonc'];
  const paths = foldersUp(place).flatMap((folder) => names.map((name) => join(folder, name)));
  const present = paths.filter((path) => lstatSync(path, { throwIfNoEntry: false }));
  if (present.length === 0) return () => undefined;
  rmSync(aside, { recursive: true, force: true });
  mkdirSync(aside);
  present.forEach((path, index) => renameSync(path, join(aside, String(index))));
  return () => {
    present.forEach((path, index) => {
      // What the agent wrote in their place stays, for the gates to see.
      if (existsSync(dirname(path)))
        cpSync(join(aside, String(index)), path, { recursive: true, force: false, verbatimSymlinks: true });
    });
    rmSync(aside, { recursive: true });
  };
}

function setback(transcript: Transcript, reason: string): void {
  if (++transcript.setbacks >= MOST_SETBACKS) transcript.stop({ kind: 'outage', reason });
}

export const opencode: Runtime = {
  title: 'OpenCode',
  program: 'opencode',
  install: 'npm install -g opencode-ai',
  tested: '1.19.5',
  ciKeys: ['ANTHROPIC_API_KEY', 'OPENAI_API_KEY'],
  privatePaths: () => [
    folders().config,
    folders().data,
    ...(process.env.OPENCODE_CONFIG ? [process.env.OPENCODE_CONFIG] : []),
  ],
  vendor: (model = defaultModel()) => makerOf(model),

  signIn(model = defaultModel()) {
    const { config, data, state, cache } = folders();
    const { variables, keys, hosts, readable } = providerOf(model);
    const { OPENCODE_CONFIG, OPENCODE_CONFIG_DIR } = process.env;
    return {
      variables: [...variables, 'OPENCODE_{CONFIG,CONFIG_DIR,AUTH_CONTENT,MODELS_PATH,DISABLE_*}'],
      keys: [...keys, 'OPENCODE_CONFIG_CONTENT', 'OPENCODE_AUTH_CONTENT'],
      access: {
        hosts,
        writable: [data, state],
        locks: [config, inHome('.opencode'), OPENCODE_CONFIG_DIR ?? []]
          .flat()
          .map((folder) => join(folder, '.gitignore')),
        readable: [
          ...readable,
          config,
          cache,
          join(data, 'bin'),
          OPENCODE_CONFIG ?? [],
          OPENCODE_CONFIG_DIR ?? [],
        ].flat(),
      },
    };
  },

  async signInObstacle({ runtime: { model = defaultModel() }, ask }) {
    if (!model) return undefined;
    const [provider] = model.split('/');
    if (provider === model)
      return `Write its model as provider/model, not \`${model}\`: \`opencode models\` lists them.`;
    if (allSettings().some((settings) => provider && provider in settings.provider)) return undefined;
    // It lists the models of those providers alone for which it has a key.
    const { stdout } = await ask('models');
    return stdout.split('\n').some((line) => line.startsWith(`${provider}/`))
      ? undefined
      : `Run \`opencode auth login\` for \`${provider}\`, or set that provider's key.`;
  },

  before({ sandboxed, place }) {
    const { config, data, state, cache } = folders();
    if (sandboxed)
      for (const folder of [config, join(data, 'bin'), state, join(cache, 'bin')]) ensureEntries(folder, []);
    return setAside(place);
  },

  invoke({ model = defaultModel(), writes, keys, place, tools }, { file, env }) {
    const theirs = settingsIn(process.env.OPENCODE_CONFIG_CONTENT ?? '', z.looseObject({}));
    const servers = allSettings().flatMap(({ mcp }) => Object.keys(mcp));
    // The tool shell is a script, so that it can drop the keys and go back to the run's cache.
    const cache = env.XDG_CACHE_HOME ? `export XDG_CACHE_HOME="$LINECLEAR_CACHE"\n` : '';
    const bash = process.platform !== 'win32' && which.sync('bash', { nothrow: true });
    const shell = bash ? file('sh', `#!/bin/sh\nunset ${keys.join(' ')}\n${cache}exec bash "$@"\n`) : undefined;
    const settings = {
      ...theirs,
      ...{ share: 'disabled', autoupdate: false, snapshot: false, formatter: false, lsp: false, shell },
      mcp: {
        ...Object.fromEntries(servers.map((name) => [name, { enabled: false }])),
        ...(tools && { [TOOL_SERVER]: { type: 'local', command: tools, timeout: 120_000 } }),
      },
      agent: {
        lineclear: {
          mode: 'primary',
          permission: { ...(writes ? WRITES : READS), ...(tools && { [`${TOOL_SERVER}_*`]: 'allow' }) },
        },
      },
    };
    const off = ['PROJECT_CONFIG', 'AUTOUPDATE', 'MODELS_FETCH', 'LSP_DOWNLOAD', 'CLAUDE_CODE', 'EXTERNAL_SKILLS'];
    return {
      command: [
        ...['opencode', 'run', '--format', 'json', '--agent', 'lineclear', '--title', 'Lineclear'],
        ...['--print-logs', '--log-level', 'ERROR', ...(model ? [`--model=${model}`] : [])],
      ],
      env: {
        ...Object.fromEntries(off.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
        OPENCODE_CONFIG_CONTENT: JSON.stringify(settings),
        PWD: place.folder,
        // Its providers, its list of models and its ripgrep are in the user's cache.
        XDG_CACHE_HOME: dirname(folders().cache),
        LINECLEAR_CACHE: env.XDG_CACHE_HOME ?? '',
      },
    };
  },

  read(line, transcript) {
    const event = eventSchema.safeParse(line).data;
    if (event?.type === 'step_start') transcript.text = '';
    if (event?.type === 'text') transcript.text += event.part.text;
    if (event?.type === 'tool_use') transcript.act(event.part.tool, event.part.state.input);
    if (event?.type === 'error') {
      transcript.trouble ??= troubleFrom(event.error.data?.message ?? event.error.name, event.error.data?.statusCode);
    }
    if (event?.type !== 'step_finish') return;
    const { reason, cost, tokens } = event.part;
    const inputTokens = tokens.input + tokens.cache.read + tokens.cache.write;
    transcript.spend({ inputTokens, outputTokens: tokens.output + tokens.reasoning, usd: cost });
    transcript.complete = reason === 'stop';
    if (!transcript.complete) transcript.holdToBudget();
    if (reason === 'unknown' || reason === 'other') setback(transcript, "The model's answer kept breaking off.");
    else transcript.setbacks = 0;
  },

  readLog(line, transcript) {
    if (!line.includes('stream error')) return;
    setback(
      transcript,
      `The model could not be reached: ${/error(?:\.error)?="?(.{1,300}?)(?:"|$)/.exec(line)?.[1] ?? line}`,
    );
  },
};
