// Branch protection and rulesets. A private repository on the free plan has neither, and GitHub answers 403 for its rules.
import type { Api } from '../../hosting/api';
import { ignoreStatuses } from '../../hosting/errors';

export interface RequiredCheck {
  name: string;
  /** The app that must report it, if the rule names one. */
  app?: number | null;
}

interface Rule {
  type: string;
  ruleset_id: number;
  parameters?: { required_status_checks?: { context: string; integration_id?: number }[] };
}

interface Branch {
  protection?: {
    required_status_checks?: {
      enforcement_level?: string;
      contexts: string[];
      checks?: { context: string; app_id: number | null }[];
    };
  };
}

async function rulesFor(api: Api, branch: string): Promise<Rule[]> {
  const route = 'GET /repos/{owner}/{repo}/rules/branches/{branch}';
  return (await api.list<Rule>(route, { branch }).catch(ignoreStatuses(403, 404))) ?? [];
}

export async function requiredChecks(api: Api, branch: string): Promise<RequiredCheck[]> {
  const { protection } = await api.call<Branch>('GET /repos/{owner}/{repo}/branches/{branch}', { branch });
  const classic = protection?.required_status_checks;
  const ofProtection = (classic?.enforcement_level === 'off' ? [] : (classic?.contexts ?? [])).map((name) => ({
    name,
    app: classic?.checks?.find(({ context }) => context === name)?.app_id,
  }));
  const ofRulesets = (await rulesFor(api, branch))
    .flatMap(({ parameters }) => parameters?.required_status_checks ?? [])
    .map(({ context, integration_id }) => ({ name: context, app: integration_id }));
  return [...ofProtection, ...ofRulesets];
}

/** The name of a ruleset that keeps this account from creating the branch. */
export async function rulesetAgainstCreating(api: Api, branch: string): Promise<string | undefined> {
  type Ruleset = { name: string; current_user_can_bypass?: string };
  for (const { ruleset_id } of (await rulesFor(api, branch)).filter(({ type }) => type === 'creation')) {
    const route = 'GET /repos/{owner}/{repo}/rulesets/{ruleset_id}';
    const ruleset = await api.call<Ruleset>(route, { ruleset_id }).catch(ignoreStatuses(403, 404));
    if (['never', 'pull_requests_only'].includes(ruleset?.current_user_can_bypass ?? '')) return ruleset?.name;
  }
  return undefined;
}
