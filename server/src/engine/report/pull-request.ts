import { maxLengthToFit } from '../../guidance/excerpt';
import { parseFrontMatter } from '../../model/front-matter';
import { parseBlocks } from '../../model/markdown';
import { readDesign } from '../../model/spec-limits';
import { headOf } from '../../record/state';
import { latestProof } from '../../view/latest';
import { buildsRequest } from '../../workflows';
import { specOf, subjectOf, type Run } from '../run';
import { agentNotes } from './agent-notes';
import { describeUnproved, foundCaveats, reviewerNits } from './caveats';
import { changedFilesOf } from './changed-files';
import { outcomesOf, UNMET } from './comment-outcomes';
import { describeEvidence, describeGates, describeRequest, describeReview, fileTable, indented } from './details';
import { evidenceOf, rewriteOfChecks } from './facts';
import { bullets, fencedBlock, folded, inline, quoteBlock, shorten, withinLimit } from './markdown';
import { openingOf } from './opening';
import { isProofKeptOff, proofFilesOf, showProofFile } from './proof-files';
import { titleOfWork } from './title';

/** In characters. A forge takes about 60,000. The proof's files, and then the checks' output, get what the rest leaves. */
const MAX = { body: 55_000, notes: 9000, comments: 4000, unproved: 5000, rewrite: 6000, leastOutput: 200 };

/** What a maintainer needs in order to decide: claims come from the spec, verdicts only from the log. */
export async function pullRequestText(run: Run): Promise<string> {
  const { state } = run;
  const subject = await subjectOf(run);
  const spec = await specOf(run);
  const { design, limits } = readDesign(spec ? parseBlocks(spec.text, parseFrontMatter(spec.text).bodyStart) : []);
  const items = subject.request?.spec.acceptance ?? [];
  const [evidence, notes, rewrite] = [
    await evidenceOf(run),
    await agentNotes(run, MAX.notes),
    await rewriteOfChecks(run),
  ];
  const isKeptOff = buildsRequest(state) && isProofKeptOff(run);
  const files = (await changedFilesOf(subject)).filter(({ isProof }) => !(isProof && isKeptOff));
  const caveats = [foundCaveats(state, subject, rewrite !== ''), limits, reviewerNits(state)];
  const comments = (await outcomesOf(run)).map(
    ({ remark, result = UNMET }) => `${remark.author}: "${shorten(remark.message, 120)}" ${result}`,
  );
  const unproved = bullets(latestProof(state)?.unproved.map(describeUnproved) ?? []);

  const open = [
    `# ${inline(buildsRequest(state) ? await titleOfWork(run) : state.started.request.title)}`,
    ...(state.started.scripted ? ['**A scripted agent did this work, not a model. The gates are real.**'] : []),
    // The fold may shorten a note, so its caveats are read from the whole of it.
    ...openingOf({ design, files, caveats, notes: await agentNotes(run, Infinity), items }),
    `Lineclear ran the gates on \`${headOf(state).slice(0, 12)}\`, from \`${state.started.base.ref}\` (\`${run.base.commit.slice(0, 12)}\`). A person merges.`,
  ];
  const lastFolds = [
    folded('Unproved lines', withinLimit(unproved, MAX.unproved, '`--json` has').join('\n')),
    folded('Rewritten checks', rewrite && fencedBlock(shorten(rewrite, MAX.rewrite), '', 'diff')),
    folded('Gates', ...describeGates(run, subject)),
    folded('Files', fileTable(files)),
    folded('Request', ...describeRequest(run)),
    folded(
      "The agents' notes, which no gate has checked",
      ...notes.flatMap(({ title, text }) => [`**${title}:**`, quoteBlock(text)]),
    ),
    folded('Comments taken up', withinLimit(bullets(comments), MAX.comments, 'The threads have').join('\n')),
    folded('Review and cost', describeReview(state)),
  ];
  const evidenceFold = (length: number): string => folded('Evidence', ...describeEvidence(items, evidence, length));
  const roomBeside = (...parts: string[]): number => MAX.body - [...open, ...lastFolds, ...parts].join('\n\n').length;

  const others = isKeptOff ? (await proofFilesOf(run)).filter(({ path }) => path !== spec?.path) : [];
  const proof = [...(spec ? [spec] : []), ...others].map(showProofFile);
  const proofFold = folded(
    isKeptOff ? 'The spec and the checks, which are not on the branch' : 'The spec',
    ...withinLimit(proof, roomBeside(evidenceFold(MAX.leastOutput)), "The run's record has"),
  );
  const outputs = evidence.filter(({ variant }) => variant === 'head').map(({ output }) => indented(output));
  const outputLength = maxLengthToFit(outputs, roomBeside(evidenceFold(0), proofFold));
  return `${[...open, evidenceFold(outputLength), proofFold, ...lastFolds].filter(Boolean).join('\n\n')}\n`;
}
