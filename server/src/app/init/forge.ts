import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseDocument } from 'yaml';
import type { Config } from '../../model/config';
import { UserError } from '../../system/errors';
import { tryGit } from '../../repo/git';
import type { Repository } from '../../repo/location';
import { assetPath } from '../../adapters/assets';
import { guessKind, HOSTED_KINDS, workflowFolder } from '../../adapters/forges/services';
import { readRemote } from '../../adapters/hosting/address';

export interface ForgeChoice {
  forge?: Config['forge']['kind'];
  reviewer?: string;
}

/** The config's part on the forge. Pushing is for a person to choose, so a forge that is only guessed stays a comment. */
export async function forgeText({ root }: Repository, { forge = 'local', reviewer }: ForgeChoice): Promise<string> {
  const { url } = readRemote((await tryGit(['remote', 'get-url', 'origin'], { cwd: root })) ?? '');
  const lead = '\n# Without a forge, a run leaves a branch in this repository. With one, it opens a pull request.\n';
  if (forge === 'local') {
    const flags = HOSTED_KINDS.map((kind) => `\`--forge ${kind}\``).join(' or ');
    if (reviewer) throw new UserError(`\`--reviewer\` needs ${flags}. Nothing was written.`);
    return `${lead}# forge: { kind: ${guessKind(url)}, reviewer: a-login }\n`;
  }
  const whom = reviewer ? `reviewer: ${JSON.stringify(reviewer)}` : '# reviewer: a-login';
  return `${lead}forge:\n  kind: ${forge}\n  ${whom}\n  ci: true # false if the repository has none\n`;
}

/** The workflow that proves anyone's pull request, by its path from the repository's root, unless it is there. */
export async function proveWorkflow(
  { root, prefix }: Repository,
  { forge }: Config,
  npmPackage: string,
): Promise<Map<string, string>> {
  const name = prefix ? `lineclear-${prefix.replace(/\W+/g, '-')}prove` : 'lineclear-prove';
  const path = `${workflowFolder(forge.kind, root)}/${name}.yml`;
  if (existsSync(join(root, path))) return new Map();
  const workflow = parseDocument(await readFile(assetPath('server/templates/workflows/prove.yml'), 'utf8'));
  workflow.setIn(['env', 'LINECLEAR_PACKAGE'], npmPackage);
  workflow.setIn(['jobs', 'prove', 'env', 'PROJECT'], `./${prefix}`);
  return new Map([[path, workflow.toString({ lineWidth: 0 })]]);
}
