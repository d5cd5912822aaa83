import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { RUNTIMES } from '../../adapters/runtimes/registry';
import { UserError } from '../../system/errors';
import { realPath, userPath } from '../../system/paths';
import { commandName } from '../../system/command-names';
import { isInstalled } from '../../system/programs';

export const SITE_RUNTIMES = ['opencode', 'claude-code', 'codex'] as const;
export type SiteRuntime = (typeof SITE_RUNTIMES)[number];
export type BridgeName = 'kimaki' | 'cc-connect' | 'telegram';

/** The flags of `site setup` that are recorded, under commander's names for them. */
export interface SetupChoices {
  runtime: SiteRuntime[];
  agentSlug?: string;
  local?: boolean;
  php?: string;
  project?: string;
  skills?: boolean;
  multisite?: boolean;
  subdomain?: boolean;

  sourceMode?: 'workspace' | 'owned';
  ownedSource?: string[];
  notOwned?: string[];
  ownedWritable?: string[];
  logPath?: string[];

  domain?: string;
  email?: string;
  listen?: string;
  dbSocket?: string;
  skipSsl?: boolean;
  skipDeps?: boolean;
  root?: boolean;
  serviceUser?: string;
  webUser?: string;

  chat?: BridgeName | false;
  chatPlatform?: 'discord' | 'telegram' | 'slack';
  kimakiUnit?: string;
  kimakiDataDir?: string;
  kimakiLockPort?: string;

  dataMachine?: boolean;
  withDataMachineCode?: boolean;
  withClaudeCodeProvider?: boolean;
  withHomeboy?: boolean;
  withAiGateway?: boolean;
  aiGatewayProvider?: string;
  aiGatewayModel?: string;
}

const LABEL = '[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?';
const USER: [RegExp, string] = [/^(?!root$)[a-z_][a-z0-9_-]{0,31}$/, 'a user name other than root'];

/** These reach file names, SQL and servers' configs, so each has a form that needs no quoting there. */
const FORMS: Partial<Record<keyof SetupChoices, [RegExp, string]>> = {
  domain: [
    new RegExp(`^(?=.{1,200}$)(${LABEL}\\.)+(?=[a-z])${LABEL}$`),
    'a bare domain name such as example.com, in Punycode if it is not ASCII',
  ],
  agentSlug: [/^(?=.{1,40}$)[a-z0-9]+(-[a-z0-9]+)*$/, 'up to 40 small letters, digits and hyphens'],
  email: [/^\w[\w.+-]*@[\w-]+(\.[\w-]+)+$/, 'an email address'],
  listen: [/^(\d{1,3}\.){3}\d{1,3}:[1-9]\d{0,4}$/, 'an address and a port, such as 127.0.0.1:8080'],
  serviceUser: USER,
  webUser: USER,
  kimakiUnit: [/^\w[\w@.-]*$/, "a unit's name"],
  kimakiLockPort: [/^[1-9]\d{0,4}$/, 'a port'],
  aiGatewayProvider: [/^(?!(wp-)?ai-gateway$)[a-z0-9_-]+$/, 'the id of a provider other than the gateway itself'],
  aiGatewayModel: [/^\w[\w./:@-]*$/, "a model's id"],
};

const flagOf = (key: string): string => `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** The recorded choices, less those to forget, with this run's flags over them. */
export function mergeChoices(
  recorded: Partial<SetupChoices>,
  flags: Partial<SetupChoices>,
  forget: string[],
): SetupChoices {
  const dropped = forget.map((name) => `--${name.replace(/^-*(no-)?/, '')}`);
  const kept = Object.entries(recorded).filter(([key]) => !dropped.includes(flagOf(key)));
  const choices: Partial<SetupChoices> = { ...Object.fromEntries(kept), ...flags };
  for (const key of ['domain', 'serviceUser', 'webUser'] as const) {
    if (recorded[key] && choices[key] !== recorded[key]) {
      throw new UserError(`This site was set up with ${flagOf(key)} ${recorded[key]}, which cannot be changed.`);
    }
  }
  for (const [key, [form, wanted]] of Object.entries(FORMS)) {
    const value = choices[key as keyof SetupChoices];
    if (
      typeof value === 'string' &&
      (!form.test(value) || (/listen|Port/.test(key) && Number(/\d+$/.exec(value)) > 65535))
    ) {
      throw new UserError(`${flagOf(key)} ${JSON.stringify(value)} is refused: it must be ${wanted}.`);
    }
  }
  const absolute = (path: string): string => realPath(userPath(process.cwd(), path));
  for (const key of ['project', 'dbSocket', 'kimakiDataDir'] as const) choices[key] &&= absolute(choices[key]);
  if (choices.php?.includes('/')) choices.php = userPath(process.cwd(), choices.php);
  if (flags.project && !existsSync(join(choices.project ?? '', '.lineclear'))) {
    throw new UserError(`--project ${flags.project} has no pipeline. Run ${commandName('init')} there first.`);
  }
  const merged = { ...choices, runtime: choices.runtime ?? detectRuntimes(choices) };
  checkTogether(merged, flags);
  return merged;
}

function detectRuntimes({ sourceMode, domain }: Partial<SetupChoices>): SiteRuntime[] {
  const found = SITE_RUNTIMES.filter((kind) => isInstalled(RUNTIMES[kind].program));
  if (sourceMode === 'owned' && found.includes('opencode')) return ['opencode'];
  if (found.length > 0) return found;
  if (domain) return ['opencode'];
  throw new UserError(`No agent is on PATH. Install one, or name it with --runtime: ${SITE_RUNTIMES.join(', ')}.`);
}

function checkTogether(choices: SetupChoices, flags: Partial<SetupChoices>): void {
  const { runtime, sourceMode, chat } = choices;
  const unknown = runtime.find((kind) => !SITE_RUNTIMES.includes(kind));
  if (unknown) throw new UserError(`--runtime ${unknown} is unknown. Choose from ${SITE_RUNTIMES.join(', ')}.`);
  const unproved = runtime.filter((kind) => kind !== 'opencode');
  if (sourceMode === 'owned' && unproved.length > 0) {
    throw new UserError(
      `--source-mode owned is refused for ${unproved.join(' and ')}: only OpenCode is proved to open one plugin and keep the rest closed. Use --runtime opencode.`,
    );
  }
  const needs = (given: unknown, flag: string, met: unknown, what: string): void => {
    if (given && !met) throw new UserError(`${flag} needs ${what}.`);
  };
  for (const key of ['ownedSource', 'ownedWritable', 'notOwned'] as const) {
    needs(flags[key], flagOf(key), sourceMode === 'owned', '--source-mode owned');
  }
  for (const key of ['listen', 'dbSocket', 'email'] as const)
    needs(flags[key], flagOf(key), choices.domain, '--domain');
  needs(choices.subdomain, '--subdomain', choices.multisite, '--multisite');
  needs(choices.withAiGateway, '--with-ai-gateway', runtime.includes('opencode'), '--runtime opencode');
  needs(chat && chat !== 'cc-connect', `--chat ${chat}`, runtime.includes('opencode'), '--runtime opencode');
  needs(
    chat === 'cc-connect',
    '--chat cc-connect',
    runtime.some((kind) => kind !== 'codex'),
    'Claude Code or OpenCode',
  );
}
