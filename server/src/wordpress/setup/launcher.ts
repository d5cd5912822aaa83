import { join } from 'node:path';
import { assetPath } from '../../adapters/assets';
import { stateFolder } from '../../record/home';
import { shellWords } from './files';
import { inSystem, isRoot, isStaged, type AgentSite } from './record';

export const inBin = ({ state }: AgentSite, name: string): string => join(state, 'bin', name);

/** Hooks and services start Lineclear through this, since they have no PATH of the user's, and the editor's copy is on none. */
export function launcherScript(site: AgentSite): string {
  const variables = {
    LINECLEAR_SITE: site.path,
    ...(!site.choices.serviceUser && { LINECLEAR_HOME: stateFolder() }),
    ...(isStaged() && { LINECLEAR_SYSTEM_ROOT: inSystem('') }),
    ELECTRON_RUN_AS_NODE: '1',
  };
  return script([
    ...exported(variables),
    `exec ${shellWords([process.execPath, assetPath('dist/lineclear.js')])} "$@"`,
  ]);
}

/** What an agent starts with, by `site agent` or from chat. A person's commands refuse inside a stage. */
export function agentVariables({ path, state, choices }: AgentSite): Record<string, string> {
  return {
    LINECLEAR_STAGE: 'site-agent',
    LINECLEAR_SITE: path,
    ...(choices.serviceUser && { HOME: join(state, 'home') }),
  };
}

/** The environment of a program that runs as the agent. Root's own may hold root's keys, so another user gets none of it. */
export function agentEnvironment(
  site: AgentSite,
  more: NodeJS.ProcessEnv = {},
): { extendEnv: boolean; env: NodeJS.ProcessEnv } {
  const { TERM, LANG, PATH } = process.env;
  return {
    extendEnv: !(site.choices.serviceUser && isRoot()),
    env: { TERM, LANG, PATH, ...agentVariables(site), ...more },
  };
}

export const exported = (variables: Record<string, string>): string[] =>
  Object.entries(variables).map(([name, value]) => `export ${name}=${shellWords([value])}`);

export const script = (lines: string[]): string =>
  ['#!/bin/sh', '# Written by `lineclear site setup`, which overwrites changes.', 'set -e', ...lines, ''].join('\n');
