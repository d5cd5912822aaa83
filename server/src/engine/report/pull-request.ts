import { maxLengthToFit, firstThatFit } from '../../guidance/excerpt';
import { code } from '../../guidance/quote';
import { parseFrontMatter } from '../../model/front-matter';
import { parseBlocks, type Block } from '../../model/markdown';
import type { AcceptanceItem } from '../../model/acceptance';
import { readDesign } from '../../model/spec-limits';
import { describeCost } from '../../record/cost';
import { latestVerdicts } from '../../view/latest';
import type { RunState } from '../../record/state';
import { describeFinding, describeVerdict, CAUSES } from '../../record/verdict';
import type { Change } from '../../repo/changes';
import type { Subject } from '../gate';
import { outcomesOf, UNMET } from './comment-outcomes';
import { specOf, subjectOf, type Run } from '../run';
import { agentNotes, type AgentNote } from './agent-notes';
import { disclosuresOf, evidenceOf, rewriteOfChecks } from './facts';
import { cell, fencedBlock, inline, shorten } from './markdown';
import { buildsRequest } from '../../workflows';

/** In characters. A forge takes about 60,000, and the output of the checks gets what the rest leaves. */
const MAX = { body: 55_000, design: 5000, limits: 10_000, disclosures: 5000, notes: 9000, comments: 4000 };

const bullet = (line: string): string => `- ${inline(shorten(line, 2000))}`;

/** What a maintainer needs in order to decide: claims come from the spec, verdicts only from the log. */
export async function pullRequestText(run: Run): Promise<string> {
  const { state, pinned } = run;
  const subject = await subjectOf(run);
  const spec = (await specOf(run))?.text ?? '';
  const blocks = parseBlocks(spec, parseFrontMatter(spec).bodyStart);
  const { design, limits } = readDesign(blocks);
  const evidence = await evidenceOf(run);
  const notes = await agentNotes(run, MAX.notes);
  const rewrite = await rewriteOfChecks(run);
  const comments = (await outcomesOf(run)).map(
    ({ remark, result = UNMET }) => `${remark.author}: "${shorten(remark.message, 120)}" ${result}`,
  );

  const sections = (outputLength: number): [string, ...(string | false)[]][] => [
    [
      'Request',
      pinned.request?.isEmail
        ? 'It came as an e-mail, which may hold personal details, and is not quoted.'
        : quote(shorten((pinned.request?.body ?? '').replace(/^#+ .*\n+(?=\S)/, ''), 1500)),
      state.decisions.map(({ answer }) => bullet(`A person decided: ${answer}`)).join('\n'),
    ],
    ['Change', ...describeDesign(design), changedFiles(subject)],
    [
      'Acceptance',
      legend(evidence),
      ...(subject.request?.spec.acceptance ?? []).map((item) => acceptance(item, evidence, outputLength)),
    ],
    [
      'Gates',
      buildsRequest(state) && sentBack(state),
      gates(state),
      run.config.tests !== 'none' && `The tests ran as ${code(run.config.tests)}.`,
    ],
    ['Open limits', ...openLimits(state, limits, notes)],
    [
      'Rewritten checks',
      rewrite !== '' &&
        `These changed after the code was first held to them.\n\n${fencedBlock(shorten(rewrite, 6000), '', 'diff')}`,
    ],
    ['Comments taken up', withinLimit(comments.map(bullet), MAX.comments, 'The threads have').join('\n')],
    ['Review and cost', review(state)],
  ];
  const room = MAX.body - sections(0).flat().join('\n\n').length;
  const outputs = evidence.filter(({ variant }) => variant === 'head').map(({ output }) => indented(output));
  const parts = sections(maxLengthToFit(outputs, room)).flatMap(([title, ...body]) =>
    body.some(Boolean) ? [`## ${title}`, ...body] : [],
  );
  const scripted = state.started.scripted && '**A scripted agent did this work, not a model. The gates are real.**';
  const proved = `Commit \`${state.work.slice(0, 12)}\` on \`${state.started.base.ref}\` (\`${run.base.commit.slice(0, 12)}\`).`;
  const lead = `${proved} Lineclear ran every gate and check below itself. A person merges.`;
  return `${[`# ${inline(state.started.request.title)}`, scripted, lead, ...parts].filter(Boolean).join('\n\n')}\n`;
}

function quote(text: string): string {
  const keepBullet = (line: string): string => inline(line).replace(/^\\[+-] /, '- ');
  const lines = text.split('\n').filter((line) => !/^\s*(?:```|~~~)\w*$/.test(line));
  return text && lines.map((line) => `> ${keepBullet(line)}`.trimEnd()).join('\n');
}

function describeDesign(blocks: Block[]): string[] {
  const all = blocks.map(({ raw, kind }) => (kind === 'paragraph' ? '' : '- ') + inline(shorten(raw, 1500)));
  return withinLimit(all, MAX.design, 'The spec has');
}

/** The first lines that fit, and a last one that says where the others are. */
function withinLimit(lines: string[], total: number, where: string): string[] {
  const shown = firstThatFit(lines, total);
  return shown.length === lines.length
    ? lines
    : [...shown, `…and ${lines.length - shown.length} more. ${where} all of them.`];
}

function changedFiles({ changes, request, waived }: Subject): string {
  const rank = ({ path }: Change): number => Number(path.startsWith('.lineclear/'));
  const rows = changes
    .toSorted((one, other) => rank(one) - rank(other))
    .slice(0, 100)
    .map(({ path, before, after }) => {
      const registers = request?.spec.files.register.includes(path);
      const how = !before ? 'new' : !after ? 'deleted' : registers ? 'gains a registration' : 'edited';
      return `| ${cell(`\`${path}\``)} | ${how}${waived.includes(path) ? ', **waived by a person**' : ''} |`;
    });
  const more = changes.length > rows.length ? [`| …and ${changes.length - rows.length} more | |`] : [];
  return ['| File | Change |', '|---|---|', ...rows, ...more].join('\n');
}

const VARIANTS = {
  head: 'with this change',
  base: 'without it',
  unplugged: 'with its registration undone',
  hollow: 'with its new code commented out',
};

/** To a reader who is new to Lineclear, "hollow fails" would look like bad news. */
function legend(evidence: Awaited<ReturnType<typeof evidenceOf>>): string {
  const tried = Object.entries(VARIANTS).filter(([name]) => evidence.some(({ variant }) => variant === name));
  if (tried.length === 0) return '';
  const ways = tried.map(([name, how]) => `${how} (${name})`).join(', ');
  return `Checks ran ${ways}. One for new behaviour must pass on the head alone.`;
}

function acceptance(
  { number, text, kind }: AcceptanceItem,
  evidence: Awaited<ReturnType<typeof evidenceOf>>,
  outputLength: number,
): string {
  if (kind === 'manual')
    return `- [ ] **${number}.** ${inline(text)} Nothing has checked this: try it before you merge.`;
  const runs = evidence.filter(({ item }) => item === number);
  const results = runs.map(({ variant, passed }) => `${variant} ${passed ? 'passes' : 'fails'}`).join(', ');
  const output = runs.find(({ variant }) => variant === 'head')?.output ?? '';
  // The verdict of a check is at its end.
  const over = indented(output).length - outputLength;
  const shown = over > 0 ? `[…]\n${output.slice(Math.ceil((output.length * over) / indented(output).length))}` : output;
  return `- [x] **${number}.** ${inline(text)}\n\n  Its check: ${results}. On the head it printed:\n\n${fencedBlock(shown, '  ')}`;
}

const indented = (output: string): string => output.replaceAll('\n', '\n  ');

function sentBack({ sentBack: returns }: RunState): string {
  const told = returns.map(({ gate, to }) => `\`${gate}\` to ${to}`);
  return told.length === 0 ? '' : `Sent back on the way: ${told.join(', ')}.`;
}

function gates(state: RunState): string {
  const rows = [...latestVerdicts(state)].map(([gate, verdict]) => {
    const saw = verdict.outcome === 'not-applicable' ? CAUSES[verdict.cause] : describeVerdict(verdict);
    return `| \`${gate}\` | ${verdict.outcome.replace('-', ' ')} | ${cell(shorten(saw, 400))} |`;
  });
  return ['| Gate | Verdict | What the engine saw |', '|---|---|---|', ...rows].join('\n');
}

function openLimits(state: RunState, stated: string[], notes: AgentNote[]): string[] {
  const answer = state.standing.review?.answer;
  const nits =
    answer?.kind === 'review' ? answer.review.findings.map((nit) => `Reviewer's nit: ${describeFinding(nit)}`) : [];
  const found = [...disclosuresOf(state), ...nits];
  const list = [
    ...withinLimit(stated.map(bullet), MAX.limits, 'The spec has'),
    ...withinLimit(found.map(bullet), MAX.disclosures, "The run's record has"),
  ].join('\n');
  if (notes.length === 0) return [list || 'None were stated or found.'];
  return [
    list || 'The spec states none, and the gates found none.',
    "### The agents' notes",
    'These are their own words, which no gate has checked.',
    ...notes.flatMap(({ title, text }) => [`**${title}:**`, quote(text)]),
  ];
}

function review({ turns, standing }: RunState): string {
  if (turns.length === 0) return '';
  const rows = [...new Set(turns.map(({ role }) => role))].map((role) => {
    const own = turns.filter((turn) => turn.role === role);
    const { kind, vendor, model } = own.at(-1)?.agent ?? {};
    return `| ${role} | ${cell([kind, vendor, model].filter(Boolean).join(', '))} | ${own.length} | ${describeCost(own)} |`;
  });
  const vendor = standing.review?.agent.vendor ?? '';
  const same = vendor === standing.implement?.agent.vendor ? ', **the same vendor as the implementer**' : '';
  const table = ['| Role | Agent | Turns | Cost |', '|---|---|---|---|', ...rows].join('\n');
  return `Reviewed and approved by ${inline(vendor)}${same}. In all: ${describeCost(turns)}.\n\n${table}`;
}
