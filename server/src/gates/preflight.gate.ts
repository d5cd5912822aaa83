import { isDiskFull } from '../engine/disk';
import { Outage } from '../engine/outage';
import { SetupOutage } from '../engine/setup-outage';
import { messageOf, UserError } from '../system/errors';
import { commandName } from '../system/command-names';
import { withDeadline } from '../system/deadline';
import { draftPath } from '../model/layout';
import { policyOf } from '../model/policy';
import { RUN_ROLES } from '../workflows/names';
import { outputsBehind } from '../record/files';
import { failed, type Finding, type Verdict } from '../record/verdict';
import { lessonsOf } from '../engine/pinned';
import { branchFor, requestOf, type Run } from '../engine/run';
import type { Subject } from '../engine/gate';
import { memoryGate } from './memory.gate';
import { runProbes, sharedProbes, type Probe } from './probes';
import { staticGate } from './static.gate';
import { testsGate } from './tests';
import { workflowOf } from '../workflows';

/** The most that one step runs beside `static`: `setup`, `build`, and the tests twice. */
const OTHER_COMMANDS = 4;
const GRACE_SECONDS = 60;
/** `.lineclear/config.yml`, `.claude/agents/scoper.md` */
const OWN_FILE = /\.lineclear\/(config|originals|policy)\.|\.claude\/(agents\/|skills\/lineclear|settings\.json)/;

/** Whatever would stop the run later, found before any tokens are spent. */
export default async function preflightGate(subject: Subject, run: Run): Promise<Verdict> {
  run.ports.agentClone.prefill();
  const messages = await obstacles(run);
  if (messages.length > 0) return failed(messages.map((message) => ({ message })));

  // A revision already has work when it starts. Preflight judges the base alone.
  const onBase = { ...subject, head: subject.base, changes: [], request: undefined };
  const seen: string[] = [];
  const site = await inTime(run, 'Starting the site', async () => run.ports.site?.open());
  const disclosures = [...(site?.disclosures ?? [])];
  subject.checkouts.prefill('head');
  const corrections = workflowOf(run.state).oldBase ? [] : lessonsOf(run.pinned).corrections;
  const gates = { static: staticGate, memory: () => memoryGate(onBase, corrections), tests: testsGate };
  for (const [name, gate] of Object.entries(gates)) {
    const verdict = await inTime(run, `The ${name} gate on the base`, () => gate(onBase));
    if (verdict.outcome === 'failed') {
      // The fault may lie in what `setup` left, so the next run starts from nothing.
      await subject.baseResults.forget();
      return name === 'static'
        ? failed([...verdict.findings, ...(await ownFilesAdvice(run, verdict.findings))])
        : verdict;
    }
    if (verdict.outcome === 'not-applicable') continue;
    seen.push(verdict.evidence);
    disclosures.push(...(verdict.disclosures ?? []));
  }
  await inTime(run, "Preparing the agents' checkout", () => run.ports.agentClone.create());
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

/** A linter that reads every file also reads those that `init` wrote, which may not be in the project's style. */
async function ownFilesAdvice({ record }: Run, findings: Finding[]): Promise<Finding[]> {
  const outputs = await outputsBehind(record, findings);
  if (!outputs.some((output) => OWN_FILE.test(output))) return [];
  const message =
    "The output names files that Lineclear set up. Reformat them in the project's style, or have its linter ignore `.lineclear/` and `.claude/`.";
  return [{ message }];
}

/** Each command has `budget.stage_seconds` already. This limit ends a step that hangs anywhere else. */
function inTime<T>({ config }: Run, step: string, work: () => Promise<T>): Promise<T> {
  const seconds = Math.ceil(config.budget.stage_seconds * (config.static.length + OTHER_COMMANDS) + GRACE_SECONDS);
  const late = `${step} did not end in ${seconds} seconds. ${commandName('doctor')} may show why. If it is only slow, raise \`budget.stage_seconds\`.`;
  return withDeadline(seconds, late, work);
}

/** What a person must put right. Where a service that is down is all that is wrong, the run waits for it. */
async function obstacles(run: Run): Promise<string[]> {
  const { config, ports, base, state } = run;
  const { started } = state;
  const roles = RUN_ROLES.filter((role) => role !== 'document' || started.docs);
  const results = await runProbes([
    fromObstacle('forge', () =>
      ports.forge.obstacle(branchFor(requestOf(run)), started.base, started.revision !== undefined),
    ),
    ...sharedProbes({ config, ports, base, roles }),
    fromObstacle('draft page', () => draftObstacle(run)),
    fromObstacle('docs site', async () => ports.docs?.obstacle()),
  ]);
  run.signal.throwIfAborted();
  const errors = results.flatMap((result): unknown[] => (result.status === 'rejected' ? [result.reason] : []));
  const messages = [...new Set(errors.map(messageOf))];
  const diskFull = errors.find((error): error is Error => isDiskFull(error));
  if (diskFull) throw diskFull;
  if (errors.length > 0 && errors.every((error) => error instanceof Outage || error instanceof SetupOutage))
    throw new SetupOutage(messages.join('\n'));
  return messages;
}

function fromObstacle(name: string, find: () => Promise<string | undefined>): Probe {
  const run = async (): Promise<string> => {
    const obstacle = await find();
    if (obstacle) throw new UserError(obstacle);
    return 'ready';
  };
  return [name, run];
}

async function draftObstacle(run: Run): Promise<string | undefined> {
  const path = draftPath(run.config, requestOf(run));
  if (path === undefined || !(await run.base.read(path)) || !policyOf(run.config).refusal(path, 'edit'))
    return undefined;
  return `The draft page would overwrite ${path}. Give the request another name, or add that page to \`additive.edit\`.`;
}
