import manifest from '../../../../package.json';
import { assetPath } from '../../adapters/assets';
import { serve } from '../../lsp/server';
import { tune } from '../../system/v8-flags';

export function lsp(): void {
  // Each check leaves garbage, and by default the heap grows fourfold before it is collected.
  tune('--heap-growing-percent=0', '--heap-growing-percent=100');
  serve({ version: manifest.version, manual: assetPath('docs', 'rules') });
}
