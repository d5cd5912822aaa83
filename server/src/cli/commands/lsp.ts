import { setFlagsFromString } from 'node:v8';
import manifest from '../../../../package.json';
import { assetPath } from '../../adapters/assets';
import { serve } from '../../lsp/server';

export function lsp(): void {
  // Each check leaves garbage, and by default the heap grows fourfold before it is collected.
  setFlagsFromString('--heap-growing-percent=100');
  serve({ version: manifest.version, manual: assetPath('docs', 'rules') });
}
