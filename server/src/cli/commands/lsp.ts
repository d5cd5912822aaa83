import manifest from '../../../../package.json';
import { assetPath } from '../../adapters/assets';
import { serve } from '../../lsp/server';

export function lsp(): void {
  serve({ version: manifest.version, manual: assetPath('docs', 'rules') });
}
