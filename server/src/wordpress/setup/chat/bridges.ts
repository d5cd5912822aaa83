import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { defaultModel } from '../../../adapters/runtimes/opencode-settings';
import { UserError } from '../../../system/errors';
import { managedBlock } from '../blocks';
import type { BridgeName } from '../choices';
import { refuseLinked } from '../memory';
import type { SetupPlan } from '../plan';
import type { AgentSite } from '../record';
import { claudeSettings } from '../runtimes/claude-code';
import { randomSecret } from '../tokens';
import { kimakiCommand } from './kimaki';
import type { Tokens } from './variables';
import { sha256 } from '../../../system/text';

/** A program that lets people talk to a site's agent from a chat service. */
export interface Bridge {
  title: string;
  /** The programs that its services need, each with the npm package that installs it. */
  programs: Record<string, string>;
  /** Its variables. The first is its token. */
  variables: string[];
  /** The names of all the services that it may have. */
  services: string[];
  /** Checks the tokens, adds to them what it makes itself, and plans its config. Gives each service's command. */
  configure(plan: SetupPlan, tokens: Tokens): Record<string, string[]>;
}

/** The bridge's own data, which its user may write. */
export const chatFolder = ({ state }: AgentSite): string => join(state, 'chat');

const kimaki: Bridge = {
  title: 'Discord',
  // Without bun, Kimaki downloads an install script and runs it, each time that it starts.
  programs: { kimaki: 'kimaki', bun: 'bun' },
  variables: ['KIMAKI_BOT_TOKEN', 'KIMAKI_CHANNEL_ID'],
  services: ['kimaki'],
  configure: ({ site }) => ({ kimaki: kimakiCommand(site) }),
};

const ccConnect: Bridge = {
  title: 'cc-connect',
  programs: { 'cc-connect': 'cc-connect' },
  variables: ['CC_CONNECT_TOKEN', 'CC_CONNECT_ALLOW_FROM', 'CC_CONNECT_APP_TOKEN'],
  services: ['cc-connect'],
  configure(plan, tokens) {
    const { site } = plan;
    const { chatPlatform: type = 'discord', runtime } = site.choices;
    // With an empty list, it takes orders from anyone.
    if (tokens.CC_CONNECT_TOKEN && !/\w/.test(tokens.CC_CONNECT_ALLOW_FROM ?? '')) {
      throw new UserError('cc-connect needs CC_CONNECT_ALLOW_FROM: the ids of the people who may use it, with commas.');
    }
    if (tokens.CC_CONNECT_TOKEN && type === 'slack' && !tokens.CC_CONNECT_APP_TOKEN) {
      throw new UserError('cc-connect needs CC_CONNECT_APP_TOKEN for Slack.');
    }
    const token = '${CC_CONNECT_TOKEN}';
    const signIn = type === 'slack' ? { bot_token: token, app_token: '${CC_CONNECT_APP_TOKEN}' } : { token };
    const agent = runtime.includes('claude-code')
      ? { type: 'claudecode', options: { work_dir: site.path, cmd: ['claude', '--settings', claudeSettings(site)] } }
      : { type: 'opencode', options: { work_dir: site.path } };
    const platforms = [{ type, options: { ...signIn, allow_from: '${CC_CONNECT_ALLOW_FROM}' } }];
    const config = stringify({ data_dir: chatFolder(site), projects: [{ name: 'site', agent, platforms }] }).trim();
    const file = refuseLinked(site, join(chatFolder(site), 'cc-connect.toml'));
    plan.file(file, managedBlock({ file, name: 'bridge', syntax: 'toml', at: () => 0 }, config));
    return { 'cc-connect': ['cc-connect', '--config', file] };
  },
};

const telegram: Bridge = {
  title: 'Telegram',
  programs: { 'opencode-telegram': '@grinev/opencode-telegram-bot' },
  variables: `TELEGRAM_BOT_TOKEN TELEGRAM_ALLOWED_USER_ID TELEGRAM_API_ROOT OPENCODE_MODEL_PROVIDER OPENCODE_MODEL_ID
    OPENCODE_SERVER_PASSWORD`.split(/\s+/),
  services: ['opencode', 'telegram'],
  configure({ site }, tokens) {
    if (!tokens.TELEGRAM_BOT_TOKEN || !/^[1-9]\d*$/.test(tokens.TELEGRAM_ALLOWED_USER_ID ?? '')) {
      throw new UserError('--chat telegram needs TELEGRAM_BOT_TOKEN, and your numeric id in TELEGRAM_ALLOWED_USER_ID.');
    }
    const port = String(20_000 + (parseInt(sha256(site.path).slice(0, 6), 16) % 9000));
    // The bot does not start without a model. The second is its own default.
    const [provider, ...model] = (defaultModel() ?? 'opencode/big-pickle').split('/');
    tokens.OPENCODE_MODEL_PROVIDER ??= provider;
    tokens.OPENCODE_MODEL_ID ??= model.join('/');
    // Without one, any user of this machine, the web server too, could drive the agent.
    tokens.OPENCODE_SERVER_PASSWORD ??= randomSecret();
    tokens.OPENCODE_API_URL = `http://127.0.0.1:${port}`;
    return {
      opencode: ['opencode', 'serve', '--hostname', '127.0.0.1', '--port', port],
      telegram: ['env', `OPENCODE_TELEGRAM_HOME=${chatFolder(site)}`, 'opencode-telegram', 'start'],
    };
  },
};

export const BRIDGES: Record<BridgeName, Bridge> = { kimaki, 'cc-connect': ccConnect, telegram };
