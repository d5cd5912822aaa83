import { readLessons } from '../learn/lessons';
import { readAgentFiles, readInstructions, type OpenedProject } from './inputs';
import { secretsOf } from '../session';
import { agentFor, type Pinned } from '../../engine/pinned';
import { commandName } from '../../system/command-names';
import { siteInstructions } from '../sites';
import { RUN_ROLES } from '../../workflows/names';
import type { StartedFields } from '../../adapters/records';
import { MissingRole } from './missing-role';

interface Inputs extends OpenedProject {
  base: { ref: string; commit: string };
  request: NonNullable<Pinned['request']>;
  /** By default, the working tree's. */
  instructions?: Pinned['instructions'];
}

/** What a new record starts with, for `run` and for `revise`. */
export async function pinRun(inputs: Inputs): Promise<{ start: Omit<StartedFields, 'notices'>; pinned: Pinned }> {
  const { project, repository, config, base, request: given, instructions: theirs } = inputs;
  const memory = siteInstructions(project, config);
  const agents = await readAgentFiles(project);
  const missing = RUN_ROLES.filter((role) => !agentFor({ agents }, role));
  if (missing.length > 0) {
    throw new MissingRole(
      `No agent file has the stage ${missing.join(', ')}. ${commandName('lint')} shows a broken one, and ${commandName('init')} writes a missing one.`,
    );
  }

  // A customer may have pasted a credential. It reaches neither the record nor an agent.
  const secrets = await secretsOf(project, config);
  // A WordPress board's link may lead into its admin.
  const url = config.board.kind === 'wordpress' ? undefined : given.url;
  const request = {
    id: given.id,
    url,
    title: secrets.redact(given.title),
    body: secrets.redact(given.body),
    isEmail: given.isEmail,
  };
  const instructions = [...(theirs ?? (await readInstructions(repository))), ...memory].map(({ path, text }) => ({
    path,
    text: secrets.redact(text),
  }));
  return {
    start: {
      job: 'run',
      request: { id: request.id, title: request.title },
      project,
      base,
      work: base.commit,
      attempts: config.attempts,
      usd: config.budget.usd,
      docs: config.docs.target !== 'none',
      scripted: Object.values(config.runtimes).some(({ vendor }) => /scripted/i.test(vendor ?? '')),
    },
    pinned: {
      config: { ...config, base: base.ref },
      request,
      agents,
      instructions,
      ...(await readLessons(project, (text) => secrets.redact(text))),
    },
  };
}
