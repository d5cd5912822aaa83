import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { agentsOnDisk } from './init/files';
import { readLessons } from './learn/lessons';
import { secretsOf } from './session';
import { describeSitesTo, installAround, siteFolderGuidance } from './sites';
import { triagePrompt } from './triage/prompt';
import { lessonsOf } from '../engine/pinned';
import { describePolicy, describeProject } from '../guidance/policy';
import { composePrompt } from '../guidance/prompt';
import { loadConfig } from '../lint/project';
import type { Config } from '../model/config';
import { UserError } from '../system/errors';
import { PIPELINE } from '../model/roles';
import { locateProject } from '../repo/location';
import { commandName } from '../system/command-names';
import { ROLES, type Role } from '../workflows/names';

/** A role's prompt, or with no role the project's policy, or in a site's folder that site's guidance. */
export async function guidanceFor(name: string | undefined, wpPath?: string): Promise<string> {
  const role = ROLES.find((known) => known === name?.toLowerCase());
  if (name !== undefined && !role) throw new UserError(`\`${name}\` is not a role. Choose from ${ROLES.join(', ')}.`);
  const { project } = await locateProject(process.cwd());
  if (wpPath || (!role && installAround(process.cwd()) && !existsSync(join(project, '.lineclear')))) {
    return siteFolderGuidance(wpPath);
  }
  const { config } = await loadConfig(project);
  return (await secretsOf(project, config)).redactKnown(await projectGuidance(project, config, role));
}

async function projectGuidance(project: string, config: Config, role: Role | undefined): Promise<string> {
  const references = Object.entries(config.references).map(([name, folder]) => ({ name, folder }));
  const policy = `## This project\n\n${describeProject(config, references)}\n\n## What a change may touch\n\n${describePolicy(config)}`;
  if (!role) return policy;
  const agent = (await agentsOnDisk(project)).find((file) => file.pipeline === PIPELINE && file.role === role);
  if (!agent)
    throw new UserError(`No agent file has the stage \`${role}\`. ${commandName('init')} writes the missing ones.`);
  const lessons = lessonsOf(await readLessons(project));
  if (role === 'triage') return triagePrompt({ agentBody: agent.body, config, lessons, references }, [], []).trimEnd();
  const body = "A run puts the request here, with the repository's instructions and the work of earlier stages.";
  const request = { id: '<id>', title: '', body };
  const empty = { instructions: [], waived: [], disclosures: [], decisions: [] };
  const siteGuidance = describeSitesTo(role, config);
  return composePrompt({
    siteGuidance,
    role,
    agentBody: agent.body,
    config,
    request,
    references,
    lessons,
    ...empty,
  }).trimEnd();
}
