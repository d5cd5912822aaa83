import { code } from '../../guidance/quote';
import { parseFrontMatter } from '../../model/front-matter';
import { parseBlocks, type Block } from '../../model/markdown';
import type { AcceptanceItem } from '../../model/spec';
import { describeCost } from '../../record/cost';
import { latestVerdicts } from '../../view/latest';
import type { RunState } from '../../record/state';
import { describeFinding, describeVerdict } from '../../record/verdict';
import type { Change } from '../../repo/changes';
import type { Subject } from '../gate';
import { outcomesOf, UNMET } from '../hosted/outcomes';
import { specOf, subjectOf, type Run } from '../run';
import { disclosuresOf, evidenceOf, rewriteOfChecks } from './facts';
import { cell, fenced, inline, shorten } from './markdown';
import { buildsRequest } from '../../workflows';

const bullets = (lines: string[]): string => lines.map((line) => `- ${inline(shorten(line, 600))}`).join('\n');

/** What a maintainer needs in order to decide: claims come from the spec, verdicts only from the log. */
export async function pullRequestText(run: Run): Promise<string> {
  const { state, pinned } = run;
  const subject = await subjectOf(run);
  const spec = (await specOf(run))?.text ?? '';
  const blocks = parseBlocks(spec, parseFrontMatter(spec).bodyStart).filter(({ kind }) => kind !== 'heading');
  const evidence = await evidenceOf(run);
  const rewrite = await rewriteOfChecks(run);
  const comments = (await outcomesOf(run)).map(
    ({ remark, result = UNMET }) => `${remark.author}: "${shorten(remark.message, 120)}" ${result}`,
  );
  const limits = openLimits(state, blocks);

  const sections: [string, ...(string | false)[]][] = [
    [
      'Request',
      quote(pinned.request?.body ?? ''),
      bullets(state.decisions.map(({ answer }) => `A person decided: ${answer}`)),
    ],
    ['Change', ...design(blocks), changedFiles(subject)],
    [
      'Acceptance',
      legend(evidence),
      ...(subject.request?.spec.acceptance ?? []).map((item) => acceptance(item, evidence)),
    ],
    [
      'Gates',
      buildsRequest(state) && sentBack(state),
      gates(state),
      run.config.tests !== 'none' && `The tests ran as ${code(run.config.tests)}.`,
    ],
    ['Open limits', limits.length > 0 ? bullets(limits) : 'None were stated or found.'],
    [
      'Rewritten checks',
      rewrite !== '' &&
        `These changed after the code was first held to them.\n\n${fenced(shorten(rewrite, 6000), '', 'diff')}`,
    ],
    ['Comments taken up', bullets(comments)],
    ['Review and cost', review(state)],
  ];
  const parts = sections.flatMap(([title, ...body]) => (body.some(Boolean) ? [`## ${title}`, ...body] : []));
  const scripted = state.started.scripted && '**A scripted agent did this work, not a model. The gates are real.**';
  const proved = `Commit \`${state.work.slice(0, 12)}\` on \`${state.started.base.ref}\` (\`${run.base.commit.slice(0, 12)}\`).`;
  const lead = `${proved} Lineclear ran every gate and check below itself. A person merges.`;
  return `${[`# ${inline(state.started.request.title)}`, scripted, lead, ...parts].filter(Boolean).join('\n\n')}\n`;
}

function quote(body: string): string {
  const lines = shorten(body.replace(/^#+ .*\n+(?=\S)/, ''), 1500).split('\n');
  const keepBullet = (line: string): string => inline(line).replace(/^\\[+-] /, '- ');
  return body && lines.map((line) => `> ${keepBullet(line)}`.trimEnd()).join('\n');
}

const under =
  (pattern: RegExp) =>
  (block: Block): boolean =>
    block.headings.slice(1).some((title) => pattern.test(title));
const isLimit = (block: Block): boolean =>
  under(/\blimit|out of scope/i)(block) || /^\W*(known )?limit(ation)?s?\b[*_]*:/i.test(block.raw);

function design(blocks: Block[]): string[] {
  const prose = blocks.filter((block) => under(/^\W*design/i)(block) && !isLimit(block) && block.kind !== 'row');
  return prose.slice(0, 6).map(({ raw, kind }) => (kind === 'item' ? '- ' : '') + inline(shorten(raw, 600)));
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

function acceptance({ number, text, kind }: AcceptanceItem, evidence: Awaited<ReturnType<typeof evidenceOf>>): string {
  if (kind === 'manual')
    return `- [ ] **${number}.** ${inline(text)} Nothing has checked this: try it before you merge.`;
  const runs = evidence.filter(({ item }) => item === number);
  const results = runs.map(({ variant, passed }) => `${variant} ${passed ? 'passes' : 'fails'}`).join(', ');
  const output = runs.find(({ variant }) => variant === 'head')?.output ?? '';
  return `- [x] **${number}.** ${inline(text)}\n\n  Its check: ${results}. On the head it printed:\n\n${fenced(output, '  ')}`;
}

function sentBack({ sentBack: returns }: RunState): string {
  const told = returns.map(({ gate, to }) => `\`${gate}\` to ${to}`);
  return told.length === 0 ? '' : `Sent back on the way: ${told.join(', ')}.`;
}

function gates(state: RunState): string {
  const rows = [...latestVerdicts(state)].map(([gate, verdict]) => {
    const saw = describeVerdict(verdict).replace(/^not applicable: /, '');
    return `| \`${gate}\` | ${verdict.outcome.replace('-', ' ')} | ${cell(shorten(saw, 400))} |`;
  });
  return ['| Gate | Verdict | What the engine saw |', '|---|---|---|', ...rows].join('\n');
}

function openLimits(state: RunState, blocks: Block[]): string[] {
  const answer = state.standing.review?.answer;
  const nits =
    answer?.kind === 'review' ? answer.review.findings.map((nit) => `Reviewer's nit: ${describeFinding(nit)}`) : [];
  return [...blocks.filter(isLimit).map(({ raw }) => raw), ...disclosuresOf(state), ...nits];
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
