import { existsSync } from 'node:fs';
import { runtimeFor } from '../model/config';
import { draftPath } from '../model/layout';
import { policyOf } from '../model/policy';
import { RUN_ROLES } from '../workflows/names';
import { failed, type Verdict } from '../record/verdict';
import { lessonsOf } from '../engine/pinned';
import { branchFor, requestOf, type Run } from '../engine/run';
import type { Subject } from '../engine/gate';
import { memoryGate } from './memory.gate';
import { staticGate } from './static.gate';
import { testsGate } from './tests';
import { workflowOf } from '../workflows';

/** Whatever would stop the run later, found before any tokens are spent. */
export default async function preflightGate(subject: Subject, run: Run): Promise<Verdict> {
  const obstacles = [
    ...(await toolObstacles(run)),
    ...referenceObstacles(run),
    reviewerObstacle(run),
    await draftObstacle(run),
    await run.ports.docs?.obstacle(),
  ];
  const messages = [...new Set(obstacles)].filter((message) => message !== undefined);
  if (messages.length > 0) return failed(messages.map((message) => ({ message })));

  // A revision already has work when it starts. Preflight judges the base alone.
  const onBase = { ...subject, head: subject.base, changes: [], request: undefined };
  const seen: string[] = [];
  const site = await run.ports.site?.open();
  const disclosures = [...(site?.disclosures ?? [])];
  const corrections = workflowOf(run.state).oldBase ? [] : lessonsOf(run.pinned).corrections;
  for (const gate of [staticGate, () => memoryGate(onBase, corrections), testsGate]) {
    const verdict = await gate(onBase);
    if (verdict.outcome === 'failed') return verdict;
    if (verdict.outcome === 'not-applicable') continue;
    seen.push(verdict.evidence);
    disclosures.push(...(verdict.disclosures ?? []));
  }
  await run.ports.workbench.prepare(run.base.commit, run.base.commit);
  return {
    outcome: 'clear',
    evidence: [
      'The agents can start.',
      ...(site ? [site.evidence] : []),
      ...(seen.length > 0 ? ['On the base:'] : []),
      ...seen,
    ].join(' '),
    disclosures,
  };
}

function toolObstacles(run: Run): Promise<(string | undefined)[]> {
  const { agents, forge } = run.ports;
  const roles = RUN_ROLES.filter((role) => role !== 'document' || run.state.started.docs);
  const runtimes = new Set(roles.map((role) => runtimeFor(run.config, role)));
  return Promise.all([
    forge.obstacle(branchFor(requestOf(run)), run.state.started.base, run.state.started.revision !== undefined),
    ...[...runtimes].map((runtime) => agents.obstacle(runtime)),
  ]);
}

function referenceObstacles({ ports }: Run): string[] {
  return [...ports.referenceFolders]
    .filter(([, folder]) => !existsSync(folder))
    .map(([name, folder]) => `\`references.${name}\` is ${folder}, which does not exist. Correct it, or remove it.`);
}

export function reviewerObstacle({
  config,
  ports,
}: {
  config: Run['config'];
  ports: { agents: Pick<Run['ports']['agents'], 'vendor'> };
}): string | undefined {
  if (config.review.same_vendor) return undefined;
  const [implementer, reviewer] = (['implement', 'review'] as const).map((role) =>
    ports.agents.vendor(runtimeFor(config, role)).toLowerCase(),
  );
  const accept = 'or set `review: { same_vendor: true }`, which gives up a second opinion with other blind spots.';
  if (implementer === 'unknown' || reviewer === 'unknown') {
    return `The reviewer must be of another vendor than the implementer, and one of them is unknown. Name each runtime's \`vendor\`, ${accept}`;
  }
  if (implementer !== reviewer) return undefined;
  return `The implementer and the reviewer are both of the vendor ${reviewer}. Give \`runtimes.review\` another vendor's agent, ${accept}`;
}

async function draftObstacle(run: Run): Promise<string | undefined> {
  const path = draftPath(run.config, requestOf(run));
  if (path === undefined || !(await run.base.read(path)) || !policyOf(run.config).refusal(path, 'edit'))
    return undefined;
  return `The draft page would overwrite ${path}. Give the request another name, or add that page to \`additive.edit\`.`;
}
