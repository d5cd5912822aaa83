import { CONFIG_FILE } from '../../model/config';
import { UserError } from '../../system/errors';
import { specPath } from '../../model/layout';
import { pathMatcher, policyOf } from '../../model/policy';
import { parseSpec } from '../../model/spec';
import { describeVerdict, failed, type Verdict } from '../../record/verdict';
import { isSource, isTestCode } from '../../repo/source';
import type { Gate } from '../../engine/gate';
import { additiveGate } from '../../gates/additive';
import { lintGate } from '../../gates/lint';
import lostGate from '../../gates/lost-gate.gate';
import { mutate } from '../../gates/mutants';
import { secretsGate } from '../../gates/secrets.gate';
import { staticGate } from '../../gates/static.gate';
import { testsGate } from '../../gates/tests';
import { SetupFailed } from '../../engine/ports';
import { subjectFor, type RunContext } from '../../engine/subject';
import { FAULTS, REQUEST, type DrillFault, type PlantedChange } from './faults';

export interface DrillResult {
  fault: string;
  gate: DrillFault['gate'];
  outcome: 'caught' | 'missed' | 'not-applicable';
  planted?: string;
  /** The gate's first finding; or what to do about a miss; or why the fault does not apply. */
  detail: string;
}

/** Plants each known fault as a commit in the store, and asks the real gate for its verdict. */
export async function* plantFaults(context: RunContext, announce: (step: string) => void): AsyncGenerator<DrillResult> {
  const { config, base, ports } = context;
  const files = await base.list();
  // In the config's order, so that faults go in the main code and not in an asset that sorts first.
  const source = (config.source.length > 0 ? config.source : ['.']).flatMap((entry) => {
    const isInEntry = pathMatcher([entry]);
    return files.filter((path) => isInEntry(path) && isSource(path));
  });
  const project = {
    config,
    base,
    source: [...new Set(source)],
    tests: files.filter(isTestCode),
  };

  announce('First, those that need none of your commands.');
  for (const fault of FAULTS) {
    if (fault === FAULTS.find(({ gate }) => gate === 'tests')) {
      announce(
        'Now `setup`, `static` and `tests` on the base, then the faults for your tests. They run up to five times.',
      );
      await requireGreenBase(context);
    }
    const known = { fault: fault.name, gate: fault.gate };
    const plant = await fault.plant(project);
    if (typeof plant === 'string') {
      yield { ...known, outcome: 'not-applicable', detail: plant };
      continue;
    }
    const verdict = await verdictOnPlanted(context, fault.gate, plant);
    const finding = verdict.outcome === 'failed' ? verdict.findings[0] : undefined;
    const remedy = typeof fault.remedy === 'string' ? fault.remedy : fault.remedy(config);
    const detail = finding ? ports.secrets.redact(finding.message) : remedy;
    yield { ...known, outcome: finding ? 'caught' : 'missed', planted: plant.what, detail };
  }
}

/** If the base's tests fail, every fault for the tests would look caught. */
async function requireGreenBase(context: RunContext): Promise<void> {
  const subject = await subjectFor(context, context.base.commit);
  for (const gate of [staticGate, testsGate]) {
    const verdict = await gate(subject).catch(asFailure);
    if (verdict.outcome === 'failed')
      throw new UserError(
        `The base fails with no fault planted, so a run would not start, and your tests cannot be drilled.\n${describeVerdict(verdict)}\nMend the base, or correct that command in ${CONFIG_FILE}. Then drill again.`,
      );
  }
}

async function verdictOnPlanted(context: RunContext, name: DrillFault['gate'], plant: PlantedChange): Promise<Verdict> {
  const page = { path: specPath(REQUEST), text: await specText(context, plant), kind: 'spec' as const };
  const gates: Record<DrillFault['gate'], Gate> = {
    additive: additiveGate,
    receipts: (subject) => lintGate('receipts', page, subject),
    citations: (subject) => lintGate('citations', page, subject),
    secrets: secretsGate,
    'lost-gate': lostGate,
    tests: testsGate,
    mutants: unprovedLines,
  };
  const { spec } = parseSpec(page.text);
  const commit = await context.ports.store.amend(context.base.commit, plant.files ?? new Map([[page.path, page.text]]));
  return gates[name](await subjectFor(context, commit, spec && { id: REQUEST, spec })).catch(asFailure);
}

/** Unproved lines count as a catch. The project's tests know nothing of the planted feature, so they are left out. */
const unprovedLines: Gate = async (subject) => {
  const { unproved } = await mutate({ ...subject, config: { ...subject.config, tests: 'none' } });
  if (unproved.length === 0) return { outcome: 'clear', evidence: 'No line is unproved.' };
  return failed(unproved.map(({ file, line, fault }) => ({ file, line, message: fault })));
};

/** A `setup` that fails stops a run as a gate does. Any other error is no verdict. */
function asFailure(error: unknown): Verdict {
  if (error instanceof SetupFailed) return failed([{ message: error.message }]);
  throw error;
}

/** A spec that lists every planted file, so that only the config can make the gate refuse the fault. */
async function specText({ base, config }: RunContext, { files, claim }: PlantedChange): Promise<string> {
  const present = new Set(await base.list());
  const policy = policyOf(config);
  const listed: Record<'new' | 'register' | 'edit', string[]> = { new: [], register: [], edit: [] };
  for (const path of files?.keys() ?? []) {
    const isRegister = policy.registrations(path).length > 0 && policy.refusal(path, 'edit');
    listed[!present.has(path) ? 'new' : isRegister ? 'register' : 'edit'].push(path);
  }
  return `---
blast_radius: additive
files: ${JSON.stringify(listed)}
---
# A drill

## Findings
- ${claim ?? 'This is a drill.'}

## Acceptance
1. The report shows one line for each fault.
`;
}
