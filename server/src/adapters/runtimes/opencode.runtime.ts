import { cpSync, existsSync, lstatSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import which from 'which';
import * as z from 'zod';
import type { Place } from '../../engine/ports';
import { isMapping } from '../../model/yaml';
import { UserError } from '../../system/errors';
import { inHome } from '../exec/home';
import { openCodeReader, RETRY_PLUGIN } from './opencode-output';
import { allSettings, defaultModel, endpointOf, openCodeFolders, includedFiles, providerOf } from './opencode-settings';
import { TOOL_SECONDS, TOOL_SERVER, type Runtime } from './runtime';
import { ensureEntries, foldersUp, parseJsonWith } from './state';
import { makerOf } from './vendors';

const READS = { '*': 'deny', read: 'allow', grep: 'allow', glob: 'allow', list: 'allow', external_directory: 'allow' };
const WRITES = { ...READS, edit: 'allow', bash: 'allow', todowrite: 'allow' };

const SWITCHED_OFF = ['PROJECT_CONFIG', 'AUTOUPDATE', 'MODELS_FETCH', 'LSP_DOWNLOAD', 'CLAUDE_CODE', 'EXTERNAL_SKILLS'];

const SET_ASIDE = ['.opencode', 'opencode.json', 'opencode.jsonc'];

/** No flag stops OpenCode from running a checkout's plugins, so they are out of the checkout while it works. */
function setAside(place: Place): () => void {
  const aside = `${place.root}.aside`;
  const paths = foldersUp(place).flatMap((folder) => SET_ASIDE.map((name) => join(folder, name)));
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

const opencode: Runtime = {
  title: 'OpenCode',
  program: 'opencode',
  install: 'npm install -g opencode-ai',
  tested: '1.19.5',
  ciKeys: ['ANTHROPIC_API_KEY', 'OPENAI_API_KEY'],
  privatePaths: () => [
    openCodeFolders().config,
    openCodeFolders().data,
    ...(process.env.OPENCODE_CONFIG ? [process.env.OPENCODE_CONFIG] : []),
  ],
  vendor: (model = defaultModel()) => makerOf(model),
  modelForm: 'provider/name',
  certificateVariables: ['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE'],
  reader: openCodeReader,
  setsAside: SET_ASIDE,

  environment: (sandboxed) => ({
    ...Object.fromEntries(SWITCHED_OFF.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
    // Its providers, its list of models and its ripgrep are in the user's cache.
    XDG_CACHE_HOME: dirname(openCodeFolders().cache),
    // At each start it tries to install its plugin library. The sandbox would refuse that, and be blamed for any error.
    // With no sandbox it may succeed, and a turn waits for it, so it gets one try.
    ...(sandboxed ? { npm_config_offline: 'true' } : { npm_config_fetch_retries: '0' }),
  }),

  signIn(model = defaultModel()) {
    const { config, data, state, cache } = openCodeFolders();
    const { variables, keys, hosts, readable } = providerOf(model);
    const { OPENCODE_CONFIG, OPENCODE_CONFIG_DIR } = process.env;
    return {
      variables: [...variables, 'OPENCODE_{CONFIG,CONFIG_DIR,AUTH_CONTENT,MODELS_PATH,DISABLE_*}'],
      keys: [...keys, 'OPENCODE_CONFIG_CONTENT', 'OPENCODE_AUTH_CONTENT'],
      access: {
        hosts,
        writable: [data, state],
        named: includedFiles(),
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

  async checkSignIn({ runtime: { model = defaultModel() }, run }) {
    if (!model) return { endpoint: undefined };
    const [provider = ''] = model.split('/');
    if (provider === model)
      return { advice: `Write its model as provider/model, not \`${model}\`: \`opencode models\` lists them.` };
    const signedIn = { endpoint: endpointOf(provider) };
    const configured = allSettings().filter((settings) => provider in settings.provider);
    const declared = configured.map((settings) => settings.provider[provider]?.models).filter(isMapping);
    if (declared.some((models) => model.slice(provider.length + 1) in models)) return signedIn;
    // It lists the models of those providers alone for which it has a key.
    const { ok, stdout, output } = await run('opencode', 'models');
    const listed = stdout.split(/\r?\n/).filter((line) => line.startsWith(`${provider}/`));
    if (listed.includes(model)) return signedIn;
    if (listed.length > 0)
      throw new UserError(
        `OpenCode knows no model \`${model}\`. Correct \`runtimes\` in the config: \`opencode models --refresh\` lists those that it can use.`,
      );
    if (configured.length > 0) return signedIn;
    const advice = `Run \`opencode auth login\` for \`${provider}\`, or set that provider's key.`;
    return { advice: ok ? advice : `${advice} It says: ${output}` };
  },

  before({ sandboxed, place }) {
    const { config, data, state, cache } = openCodeFolders();
    if (sandboxed)
      for (const folder of [config, join(data, 'bin'), state, join(cache, 'bin')]) ensureEntries(folder, []);
    return setAside(place);
  },

  invoke({ model = defaultModel(), writes, keys, place, tools }, { file, env }) {
    const theirs = parseJsonWith(
      process.env.OPENCODE_CONFIG_CONTENT ?? '',
      z.looseObject({ plugin: z.array(z.unknown()).default([]) }),
    );
    const servers = allSettings().flatMap(({ mcp }) => Object.keys(mcp));
    // The tool shell is a script, so that it can drop the keys and go back to the run's cache.
    const cache = env.XDG_CACHE_HOME ? `export XDG_CACHE_HOME="$LINECLEAR_CACHE"\n` : '';
    const bash = process.platform !== 'win32' && which.sync('bash', { nothrow: true });
    const shell = bash
      ? file(
          'sh',
          `#!/bin/sh\nunset npm_config_offline npm_config_fetch_retries ${keys.join(' ')}\n${cache}exec bash "$@"\n`,
        )
      : undefined;
    const settings = {
      ...theirs,
      ...{ share: 'disabled', autoupdate: false, snapshot: false, formatter: false, lsp: false, shell },
      plugin: [...(theirs?.plugin ?? []), pathToFileURL(file('retries.mjs', RETRY_PLUGIN)).href],
      mcp: {
        ...Object.fromEntries(servers.map((name) => [name, { enabled: false }])),
        ...(tools && { [TOOL_SERVER]: { type: 'local', command: tools, timeout: TOOL_SECONDS * 1000 } }),
      },
      agent: {
        lineclear: {
          mode: 'primary',
          permission: { ...(writes ? WRITES : READS), ...(tools && { [`${TOOL_SERVER}_*`]: 'allow' }) },
        },
      },
    };
    return {
      command: [
        ...['opencode', 'run', '--format', 'json', '--agent', 'lineclear', '--title', 'Lineclear'],
        ...['--print-logs', '--log-level', 'ERROR', ...(model ? [`--model=${model}`] : [])],
      ],
      env: {
        OPENCODE_CONFIG_CONTENT: JSON.stringify(settings),
        PWD: place.folder,
        LINECLEAR_CACHE: env.XDG_CACHE_HOME ?? '',
      },
    };
  },
};

export default opencode;
