import { UserError } from '../../../system/errors';
import { inWordPress, webGroup, type InstallFacts } from '../facts';
import { writeAtomically } from '../files';
import type { SetupPlan } from '../plan';
import { readToken, randomSecret, tokenFile } from '../tokens';
import type { SettingsEntry } from '../settings';
import { planPlugin } from './plugins';
import { sha256 } from '../../../system/text';

export const GATEWAY_MODEL = 'wp-ai-gateway/site-default';

/** Has the site serve a model to OpenCode. Gives OpenCode's settings for it. */
export async function planGateway(plan: SetupPlan, facts: InstallFacts, rotate: boolean): Promise<SettingsEntry[]> {
  const { site } = plan;
  const { withAiGateway, aiGatewayProvider, aiGatewayModel, serviceUser } = site.choices;
  if (rotate && !withAiGateway) throw new UserError('--rotate-ai-gateway-token needs --with-ai-gateway.');
  if (!withAiGateway) return [];
  const provider = aiGatewayProvider ?? (facts.gateway.provider || 'openai');
  const model = aiGatewayModel ?? (facts.gateway.model || 'gpt-4o-mini');
  if (provider === 'openai') await planPlugin(plan, facts, 'ai-provider-for-openai', '--with-ai-gateway');
  await planPlugin(plan, facts, 'wp-ai-gateway', '--with-ai-gateway');

  const file = tokenFile(site, 'ai-gateway');
  const token = readToken(site, 'ai-gateway');
  if (!token && facts.gateway.token_hash && !rotate) {
    throw new UserError(
      `The gateway already has a token, which others may use. Put it in ${file}, or replace it with --rotate-ai-gateway-token.`,
    );
  }
  const access = { mode: 0o600, owner: serviceUser && `${serviceUser}:${webGroup(site)}` };
  if (rotate || !token)
    plan.add(`Write a new token to ${file}`, () => writeAtomically(file, `wpag_${randomSecret()}`, access), true);
  else plan.file(file, token, access);
  // The plugin keeps only the token's hash.
  const wanted = { provider, model, token_hash: sha256(token?.trim() ?? '') };
  if (JSON.stringify(wanted) !== JSON.stringify(facts.gateway)) {
    const options = Object.fromEntries(Object.entries(wanted).map(([name, value]) => [`wp_ai_gateway_${name}`, value]));
    plan.add(`Route the gateway to ${provider}'s ${model}, for that token`, () =>
      inWordPress(site, 'configure.php', { options }),
    );
  }
  const value = {
    npm: '@ai-sdk/openai-compatible',
    options: { baseURL: `${facts.restUrl}wp-ai-gateway/v1`, apiKey: `{file:${file}}` },
    models: { 'site-default': {} },
  };
  return [{ at: ['provider', 'wp-ai-gateway'], value }];
}
