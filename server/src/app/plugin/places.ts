import { homedir } from 'node:os';
import { join } from 'node:path';
import { stateFolder } from '../../record/home';

export const PLUGIN_ID = 'lineclear@lineclear';

/** A copy of the shipped marketplace. An update moves the extension's own folder. */
export const marketplaceFolder = (): string => join(stateFolder(), 'marketplace');

export const openCodePluginFile = (): string =>
  join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'opencode/plugins/lineclear.js');
