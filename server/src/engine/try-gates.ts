import { describeFinding, describeVerdict } from '../record/verdict';
import { RECORD_FILES } from '../record/files';
import { apply } from '../record/fold';
import type { RunEvent } from '../record/events';
import type { RunState } from '../record/state';
import { messageOf } from '../system/errors';
import { latestChecks } from '../view/latest';
import { declarationOf } from '../workflows';
import type { RunRole } from '../workflows/names';
import { takeAnswer } from './answered';
import { lineInAnswer } from './answers/lines';
import { decide } from './decide';
import type { GateTrial, TrialResult } from './ports';
import { failureOf } from './report/suite-failures';
import { runGate } from './run-gate';
import { specOf, type Run } from './run';

/** Each try costs as much as the gates do. */
const MOST_TRIES = 8;
/** In characters. */
const MAX_REPORT = 20_000;
const FAILURE_LENGTH = 3000;

/**
 * Whether a role can try its gates. A try must open nothing to it: `build` may reach the package registries from the
 * implementer's own clone, and checks that run in place change a real site.
 */
export function mayTry({ config }: Run, role: RunRole): boolean {
  // The engine is reached through a Unix socket.
  if (process.platform === 'win32') return false;
  if (role === 'scope') return true;
  if (config.site?.mode === 'in-place') return false;
  return role === 'verify' || (role === 'implement' && config.build === undefined);
}

/** For one turn. Each try takes the steps that would follow the answer, on a copy of the state, and logs none of them. */
export function gateTrial(run: Run, role: RunRole, attempt: number): GateTrial {
  let tries = 0;
  return {
    takesAnswer: role === 'scope',
    async run(answer, setAside) {
      if (++tries > MOST_TRIES)
        return { isClear: false, report: `You have had the ${MOST_TRIES} tries of this turn. Give your answer.` };
      run.journal.activity(`Trying the gates (${tries})`);
      const { isClear, report } = await tryOnce(run, { role, attempt, answer, setAside }).catch((error: unknown) => ({
        isClear: false,
        report: `The gates could not be tried: ${messageOf(error)}`,
      }));
      return { isClear, report: run.ports.secrets.redact(report).slice(0, MAX_REPORT) };
    },
  };
}

interface Try {
  role: RunRole;
  attempt: number;
  answer: string;
  setAside: readonly string[];
}

async function tryOnce(real: Run, { role, attempt, answer, setAside }: Try): Promise<TrialResult> {
  // The scoper's gates need no site, and a verdict would take what the site has to disclose.
  const ports = role === 'scope' ? { ...real.ports, site: undefined } : real.ports;
  // During its turn an agent can write in the twin, and with no sandbox in the gates' checkouts too.
  const unsaved = ports.site || !real.config.sandbox ? new Map<string, string>() : undefined;
  const run: Run = { ...real, ports, unsaved, state: structuredClone(real.state), clearVerdicts: new Map() };
  const { state } = run;
  const pretend = (event: RunEvent): void => apply(state, { ...event, at: state.updatedAt });
  const changes = (await ports.agentClone.peek()).filter(
    ({ path, after }) => after ?? !path.split('/').some((name) => setAside.includes(name)),
  );
  const file = `${RECORD_FILES.answers}/${role}-${attempt}-try.md`;
  const taken = await takeAnswer(run, role, { kind: 'answer', text: answer, usage: {} }, changes, file);
  pretend({ type: 'answered', role, attempt, agent: { kind: '', vendor: '' }, usage: {}, ...taken });
  if (taken.answer.kind !== 'work' && taken.answer.kind !== 'escalate')
    return { isClear: false, report: 'reason' in taken.answer ? taken.answer.reason : '' };

  pretend({ type: 'judging', stage: state.stage, work: state.work });
  for (let step = decide(state); step.do === 'judge'; step = decide(state))
    pretend({ type: 'judged', stage: state.stage, gate: step.gate, verdict: await runGate(run, step.gate) });
  const spec = taken.answer.kind === 'work' && role === 'scope' ? await specOf(run) : undefined;
  const { isClear, report } = reportOn(
    state,
    role,
    spec && { path: spec.path, lineOf: lineInAnswer(spec.text, answer) },
  );
  const reproduced = isClear && declarationOf(state, state.stage)?.reproduces;
  return { isClear, report: [report, ...(reproduced ? await failuresOnBase(run) : [])].join('\n\n') };
}

/** A gate sees that a reproduction fails. Only a reader can see that it fails because of the bug. */
async function failuresOnBase(run: Run): Promise<string[]> {
  const failed = latestChecks(run.state).filter(({ passed }) => !passed);
  const firsts = failed.filter((check) => failed.find(({ capture }) => capture === check.capture) === check);
  const outputs = await Promise.all(firsts.map((check) => failureOf(run, check, FAILURE_LENGTH)));
  return outputs.map((text) => `See that this failure on the base is the bug:\n${text}`);
}

/** The scoper sees lines of its own answer, and not of the spec with the lines that the engine added. */
function reportOn(state: RunState, role: RunRole, spec?: { path: string; lineOf(line: number): number }): TrialResult {
  const gates = state.stages[state.stage]?.gates ?? [];
  const lines = gates.flatMap(({ gate, verdict }) => {
    if (verdict.outcome === 'not-applicable') return `${gate}: ${describeVerdict(verdict)}`;
    if (verdict.outcome === 'clear')
      return [`${gate}: clear. ${verdict.evidence}`, ...(verdict.disclosures ?? []).map((line) => `- ${line}`)];
    if (verdict.asks) return `${gate}: a person will be asked to approve this edit. There is nothing to mend.`;
    const findings = verdict.findings.map((finding) =>
      spec && finding.file === spec.path && finding.line ? { ...finding, line: spec.lineOf(finding.line) } : finding,
    );
    const other = verdict.mendedBy && verdict.mendedBy !== role;
    const whose = other
      ? ` It would go to the ${verdict.mendedBy} stage. If your own work is right, leave it as it is.`
      : '';
    return [`${gate}: FAILED.${whose}`, ...findings.map((finding) => `- ${describeFinding(finding)}`)];
  });
  const isClear = gates.every(({ verdict }) => verdict.outcome !== 'failed' || verdict.asks);
  const lead = isClear ? 'This would clear its gates.' : 'This would not clear its gates. Later ones were not tried.';
  return { isClear, report: [`${lead} A try is no verdict: they run again on your answer.`, ...lines].join('\n') };
}
