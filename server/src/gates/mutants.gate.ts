import type { Gate, Subject } from '../engine/gate';
import type { Run, RunGate } from '../engine/run';
import { isTest } from '../languages';
import type { RunState } from '../record/state';
import type { Proof, Verdict } from '../record/verdict';
import { caveatOf } from '../view/proof';
import { buildsRequest, declarationOf } from '../workflows';
import type { RunRole } from '../workflows/names';
import { proofOf } from './mutants/proof';
import { isRequestFile } from './request-files';
import { reuseClearVerdict } from './reuse-verdict';
import { withOldFailures } from './tests';

const NO_SPEC = 'The change has no spec, so nothing shows that it does what was asked.';
const OFF = 'The time limit `budget.mutants_seconds` is 0, so no fault was tried.';
const ADVICE =
  'Make a test or check fail for each fault above: assert the exact result, on both sides of each limit. Change no code of the product for this. Leave a fault that changes nothing that a user could see: you are asked only once.';

const measure: Gate = async (subject) => {
  const notes = subject.request ? [] : [NO_SPEC];
  if (subject.config.budget.mutants_seconds === 0)
    return { outcome: 'clear', evidence: OFF, proof: { unproved: [], failsBefore: [], notJudged: [...notes, OFF] } };
  const { proof: found, noticed, hasCode } = await proofOf(await withOldFailures(subject));
  const proof = { ...found, notJudged: [...notes, ...found.notJudged] };
  const caught = `${noticed === 1 ? '1 fault was' : `${noticed} faults were`} noticed in the changed lines`;
  const caveat = caveatOf(proof);
  const evidence = hasCode ? `${caught}${caveat ? `; ${caveat}` : ''}.` : 'The change has no code to put a fault into.';
  return { outcome: 'clear', evidence, proof };
};

const measureOnce = reuseClearVerdict('mutants', measure);

/** The verifier writes checks. In a fix it writes the tests too; in a feature those are the implementer's. */
function writerOfProof(state: RunState, subject: Subject): RunRole {
  if (declarationOf(state, 'verify')?.reproduces) return 'verify';
  const paths = subject.changes.map(({ path }) => path).filter((path) => !isRequestFile(subject, path));
  const items = subject.request?.spec.acceptance.filter(({ kind }) => kind === 'ordinary') ?? [];
  const hasChecks = items.some(({ tests }) => tests.length === 0);
  return !hasChecks && paths.some((path) => isTest(path)) ? 'implement' : 'verify';
}

function failure({ state }: Run, subject: Subject, proof: Proof): Verdict | undefined {
  const findings = proof.unproved.map(({ file, line, fault }) => ({ file, line, message: fault }));
  if (!buildsRequest(state)) return state.started.strict ? { outcome: 'failed', findings, proof } : undefined;
  const mendedBy = writerOfProof(state, subject);
  const { spent, allowed } = state.attempts[mendedBy];
  if (spent >= allowed || state.sentBack.some(({ gate }) => gate === 'mutants')) return undefined;
  const ofGuards = proof.unproved.some(({ kind }) => kind === 'guard') ? subject.guards?.advice : undefined;
  const advice = [ofGuards ?? [], ADVICE].flat().map((message) => ({ message }));
  return { outcome: 'failed', findings: [...findings, ...advice], mendedBy, proof };
}

/** Unproved lines go back once in a run, and block a proof that is strict. Otherwise they are only told. */
const mutantsGate: RunGate = async (subject, run, turn) => {
  const verdict = await measureOnce(subject, run, turn);
  const proof = verdict.outcome === 'clear' ? verdict.proof : undefined;
  return (proof && proof.unproved.length > 0 && failure(run, subject, proof)) || verdict;
};

export default mutantsGate;
