import { posix } from 'node:path';
import { diffOfFiles } from '../guidance/large-diff';
import { isTest } from '../languages';
import { relativeToProject } from '../repo/git';
import type { Briefing } from '../guidance/prompt';
import { appliesToFiles } from '../model/correction';
import { checksFolder, draftPath, isProofFile } from '../model/layout';
import type { RunRole } from '../workflows/names';
import { readText } from '../repo/tree';
import { latestProof } from '../view/latest';
import { lineInAnswer } from './answers/lines';
import type { Subject } from './gate';
import { describeOutcomes } from './report/comment-outcomes';
import { agentFor, lessonsOf } from './pinned';
import type { Secrets } from './ports';
import { agentNotes } from './report/agent-notes';
import { diffOfWork, disclosuresOf, evidenceOf, rewriteOfChecks } from './report/facts';
import { shorten } from './report/markdown';
import { recentCommits } from './report/title';
import { requestOf, specOf, subjectOf, type Run } from './run';

/** In characters. */
const MAX_NOTES = 30_000;
const SUBJECTS_SHOWN = 5;

/** All that a role is told, beside its agent file. */
export async function brief(run: Run, role: RunRole): Promise<Briefing> {
  const { config, pinned, state, journal, ports } = run;
  const subject = await subjectOf(run);
  const sentBack = state.retry[role];
  const last = state.turns.findLast((turn) => turn.role === role && turn.answer.kind !== 'outage');
  const briefing: Briefing = {
    role,
    agentBody: agentFor(pinned, role)?.body ?? '',
    config,
    request: pinned.request ?? { ...state.started.request, body: '' },
    instructions: pinned.instructions.filter(({ path }) => concerns(path, role, subject)),
    references: [...ports.referenceFolders].map(([name, folder]) => ({ name, folder })),
    lessons: lessonsFor(run, role, subject),
    siteGuidance: [ports.site?.guidance(role), ports.docs?.guidance(role)].filter(Boolean).join('\n\n'),
    waived: state.waived,
    approved: role === 'scope' ? state.approved : subject.approved,
    disclosures: [],
    decisions: state.decisions,
    retry: await retryOf(run, role, last && (await journal.readExactAnswer(last.file)), sentBack),
  };
  if (role === 'scope') {
    const recent = (await recentCommits(run)).slice(0, SUBJECTS_SHOWN);
    return { ...briefing, subjects: recent.map(({ subject: line }) => ports.secrets.redact(shorten(line, 100))) };
  }

  const read = async (path: string): Promise<string> =>
    ports.secrets.redactKnown((await readText(subject.head, path)) ?? '');
  const checks = subject.changes.filter(({ path, after }) => after && path.startsWith(checksFolder(requestOf(run))));
  const spec = subject.request?.spec;
  briefing.kind = spec && { ...spec, namesTests: spec.acceptance.some(({ tests }) => tests.length > 0) };
  briefing.spec = (await specOf(run))?.text;
  briefing.checks = await Promise.all(checks.map(async ({ path }) => ({ path, text: await read(path) })));
  if (role === 'implement') return briefing;

  briefing.diff = redactDiff(await diffFor(run, role), ports.secrets);
  if (role === 'verify') return briefing;

  briefing.evidence = await evidenceOf(run);
  // A page is about what the feature does: the checks' output shows that, and their code does not.
  if (role === 'document')
    return { ...briefing, checks: [], evidence: briefing.evidence.filter(({ variant }) => variant === 'head') };

  const [draft, rewrite] = [draftPath(config, requestOf(run)), await rewriteOfChecks(run)];
  briefing.draft = draft ? { path: draft, text: await read(draft) } : undefined;
  briefing.notes = await agentNotes(run, MAX_NOTES);
  const rewritten = `Checks were rewritten after the code was held to them:\n${ports.secrets.redactKnown(rewrite)}`;
  const unproved =
    latestProof(state)?.unproved.map(({ file, line, fault }) => `Unproved: ${file}:${line}: ${fault}.`) ?? [];
  briefing.disclosures = [
    ...unproved,
    ...disclosuresOf(state),
    ...(await describeOutcomes(run)),
    ...(rewrite ? [rewritten] : []),
  ];
  return briefing;
}

/** The spec, the checks and the page have sections of their own. */
async function diffFor(run: Run, role: RunRole): Promise<string> {
  const request = requestOf(run);
  return diffOfFiles(await diffOfWork(run), (fromRoot) => {
    const path = relativeToProject(run.ports.store.repository.prefix, fromRoot);
    if (role === 'document' && isTest(path)) return false;
    return !isProofFile(request, path) && !(path === draftPath(run.config, request) && role === 'review');
  });
}

/** A run of a diff's lines that are from the base. */
const BASE_LINES = /(?:^[ -].*\n?)+/gm;

/** The base may hold any secret. What the agents added is shown as they wrote it, or a later stage would copy a mask. */
function redactDiff(diff: string, secrets: Secrets): string {
  return secrets.redactKnown(diff.replace(BASE_LINES, (lines) => secrets.redact(lines)));
}

async function retryOf(
  run: Run,
  role: RunRole,
  lastAnswer: string | undefined,
  sentBack: Run['state']['retry'][RunRole],
): Promise<Briefing['retry']> {
  const { state } = run;
  if (sentBack) {
    // The scoper sees its own answer, and not the spec with the lines that the engine added.
    const spec = role === 'scope' ? await specOf(run) : undefined;
    const lineOf = spec && lineInAnswer(spec.text, lastAnswer ?? spec.text);
    const findings = sentBack.findings.map((finding) =>
      lineOf && finding.file === spec.path && finding.line ? { ...finding, line: lineOf(finding.line) } : finding,
    );
    return { lastAnswer, from: sentBack.stage, gate: sentBack.gate, findings };
  }
  if (lastAnswer === undefined) return undefined;
  const message =
    role === 'scope' && state.decisions.length > 0
      ? 'A person has answered. Follow their decision.'
      : 'The run has moved on since your last answer. Answer for the work as it now stands.';
  return { lastAnswer, from: role, findings: [{ message }] };
}

/** Before there is a spec, any correction may matter. */
function lessonsFor({ pinned }: Run, role: RunRole, { request, changes }: Subject): Briefing['lessons'] {
  const { corrections, policy } = lessonsOf(pinned);
  const paths = [...Object.values(request?.spec.files ?? {}).flat(), ...changes.map(({ path }) => path)];
  return {
    policy,
    corrections: corrections.filter((correction) => role === 'scope' || appliesToFiles(correction, paths)),
  };
}

/** Instructions hold for their own folder and all that is in it. Before there is a spec, any source folder may matter. */
function concerns(file: string, role: RunRole, { config, request, changes }: Subject): boolean {
  const folder = posix.dirname(file.replace(/(^|\/)\.claude\//, '$1'));
  if (/^[./]+$/.test(folder)) return true;
  const within = (inner: string, outer: string): boolean => !posix.relative(`/${outer}`, `/${inner}`).startsWith('..');
  if (role === 'scope' || !request) {
    const places = [...config.source, ...config.additive.register.map((entry) => entry.file)];
    return config.source.length === 0 || places.some((place) => within(place, folder) || within(folder, place));
  }
  const paths = [...Object.values(request.spec.files).flat(), ...changes.map(({ path }) => path)];
  return [...paths, draftPath(config, request.id) ?? ''].some((path) => within(path, folder));
}
