// What both `doctor` and preflight try before any tokens are spent, through the same ports as the run.
import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Ports } from '../engine/ports';
import { runtimeFor, type Config } from '../model/config';
import { UserError } from '../system/errors';
import type { Tree } from '../repo/tree';
import { withDeadline } from '../system/deadline';
import type { RunRole } from '../workflows/names';
import { probeInterpreters } from './interpreter-probe';

const PROBE_SECONDS = 180;

/** `run` says what it found, or throws an error that says what is wrong and what to do. */
export type Probe = [name: string, run: () => Promise<string> | string];

export interface ProbeContext {
  config: Config;
  ports: Pick<Ports, 'agents' | 'shell' | 'referenceFolders'>;
  base: Tree;
  roles: RunRole[];
}

export function sharedProbes(context: ProbeContext): Probe[] {
  return [
    ['references', () => references(context)],
    ...agentProbes(context),
    ['reviewer', () => reviewer(context)],
    ['interpreters', () => probeInterpreters(context.config, context.ports.shell, context.base)],
  ];
}

/** One for each distinct runtime. */
export function agentProbes({ config, ports, roles }: ProbeContext): Probe[] {
  // Two starts of one program may both set up its state, so they take turns.
  const latest = new Map<string, Promise<unknown>>();
  return roles.flatMap((role): Probe[] => {
    const runtime = runtimeFor(config, role);
    const sharing = roles.filter((other) => isDeepStrictEqual(runtimeFor(config, other), runtime));
    const run = (): Promise<string> => {
      const probing = Promise.allSettled([latest.get(runtime.kind)]).then(() => ports.agents.probe(runtime));
      latest.set(runtime.kind, probing);
      return probing;
    };
    return sharing[0] === role ? [[`agent for ${sharing.join(', ')}`, run]] : [];
  });
}

/** Runs them all at once, each under a time limit. */
export function runProbes(probes: Probe[]): Promise<PromiseSettledResult<string>[]> {
  return Promise.allSettled(
    probes.map(([name, run]) => {
      const late = `The check "${name}" did not end in ${PROBE_SECONDS} seconds. See whether what it checks hangs, then try again.`;
      return withDeadline(PROBE_SECONDS, late, async () => run());
    }),
  );
}

function references({ ports }: ProbeContext): string {
  const missing = [...ports.referenceFolders]
    .filter(([, folder]) => !existsSync(folder))
    .map(([name, folder]) => `\`references.${name}\` is ${folder}, which does not exist. Correct it, or remove it.`);
  if (missing.length > 0) throw new UserError(missing.join('\n'));
  return [...ports.referenceFolders.keys()].map((name) => `@${name}`).join(', ') || 'none';
}

function reviewer({ config, ports }: ProbeContext): string {
  const [implementer, reviewer] = (['implement', 'review'] as const).map((role) =>
    ports.agents.vendor(runtimeFor(config, role)),
  );
  const found = `${reviewer} reviews ${implementer}`;
  if (config.review.same_vendor) return found;
  const accept = 'or set `review: { same_vendor: true }`, which gives up a second opinion with other blind spots.';
  if (implementer === 'unknown' || reviewer === 'unknown') {
    throw new UserError(
      `The reviewer must be of another vendor than the implementer, and one of them is unknown. Name each runtime's \`vendor\`, ${accept}`,
    );
  }
  if (implementer !== reviewer) return found;
  throw new UserError(
    `The implementer and the reviewer are both of the vendor ${reviewer}. Give \`runtimes.review\` another vendor's agent, ${accept}`,
  );
}
