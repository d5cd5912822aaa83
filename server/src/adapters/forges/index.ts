import type { Ports } from '../../engine/ports';
import type { Config } from '../../model/config';
import type { ForgeKind } from '../../workflows/names';
import type { GitStore } from '../git/store';
import { hostedForge } from './hosted';
import { localForge } from './local';
import { HOSTED_KINDS } from './services';

type Opener = (store: GitStore, settings: Config['forge'], signal: AbortSignal) => Ports['forge'];

const hosted = HOSTED_KINDS.map((kind): [ForgeKind, Opener] => [
  kind,
  (store, settings, signal) => hostedForge({ ...settings, kind }, store, signal),
]);

export const FORGES = Object.fromEntries([['local', localForge], ...hosted]) as Record<ForgeKind, Opener>;
