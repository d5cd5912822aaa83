import type { Ports } from '../../engine/ports';
import type { Config } from '../../model/config';
import type { ForgeKind } from '../../workflows/names';
import type { GitStore } from '../git/store';
import { hostedForge } from './hosted';
import { localForge } from './local';

type Opener = (store: GitStore, settings: Config['forge'], signal: AbortSignal) => Ports['forge'];

export const FORGES: Record<ForgeKind, Opener> = {
  local: localForge,
  github: (store, settings, signal) => hostedForge({ ...settings, kind: 'github' }, store, signal),
  gitea: (store, settings, signal) => hostedForge({ ...settings, kind: 'gitea' }, store, signal),
};
