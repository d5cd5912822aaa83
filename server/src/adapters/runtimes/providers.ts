import { hostsAndPortsIn, type Environment } from '../exec/boundary';
import { variables } from '../exec/environment';
import { inConfigHome, inHome } from '../exec/home';
import { PROVIDERS } from './vendors';

/** What it takes to reach these providers, at their own addresses or at those that their variables name. */
export function reach(
  names: string[],
  own: Environment = {},
): { variables: string[]; hosts: string[]; readable: string[] } {
  const providers = names.flatMap((name) => PROVIDERS[name] ?? []);
  const patterns = providers.flatMap((provider) => provider.variables);
  const endpoints = Object.entries({ ...variables(patterns), ...own }).filter(([name]) => /_(URL|ENDPOINT)/.test(name));
  return {
    variables: patterns,
    hosts: [...providers.flatMap(({ hosts }) => hosts), ...endpoints.flatMap(([, url]) => hostsAndPortsIn(url))],
    readable: [
      ...(names.includes('amazon-bedrock') ? [inHome('.aws')] : []),
      ...(names.includes('google-vertex') ? [inConfigHome('gcloud')] : []),
    ],
  };
}
