import { createRecord } from '../../adapters/records';
import { secretsOf } from '../../adapters/session';
import { agentFor } from '../../engine/pinned';
import { loadConfig } from '../../lint/project';
import { RUN_ROLES } from '../../record/names';
import { siteInstructions } from '../../site/pipeline';
import { attend, type AttendOptions } from '../run/attend';
import { leftOut, openRepository, readAgentFiles, readInstructions, readRequest, resolveBase } from '../run/inputs';
import { MissingRole, orRefuse } from '../run/outcome';

export function run(given: string, options: AttendOptions & { until?: 'scope'; cwd?: string }): Promise<void> {
  return orRefuse(options.json, async () => {
    const cwd = options.cwd ?? process.cwd();
    const { project, repository } = await openRepository(cwd);
    const { config } = await loadConfig(project);
    const memory = siteInstructions(project, config);
    const base = await resolveBase(repository, config.base);
    const { id, title, body } = await readRequest(given, cwd, project);
    const agents = await readAgentFiles(project);
    const missing = RUN_ROLES.filter((role) => !agentFor({ agents }, role));
    if (missing.length > 0) {
      throw new MissingRole(
        `No agent file has the stage ${missing.join(', ')}. \`lineclear lint\` shows a broken one, and \`lineclear init\` writes a missing one.`,
      );
    }

    // A customer may have pasted a credential. It reaches neither the record nor an agent.
    const secrets = await secretsOf(project, config);
    const request = { id, title: secrets.redact(title), body: secrets.redact(body) };
    const instructions = [...(await readInstructions(repository)), ...memory].map(({ path, text }) => ({
      path,
      text: secrets.redact(text),
    }));
    const start = {
      job: 'run' as const,
      request: { id, title: request.title },
      project,
      base,
      work: base.commit,
      attempts: config.attempts,
      usd: config.budget.usd,
      docs: config.docs.target !== 'none',
      scripted: Object.values(config.runtimes).some(({ vendor }) => /scripted/i.test(vendor ?? '')),
      until: options.until,
      notices: await leftOut(repository, base),
    };
    await attend(
      await createRecord(id, start, { config: { ...config, base: base.ref }, request, agents, instructions }),
      options,
    );
  });
}
