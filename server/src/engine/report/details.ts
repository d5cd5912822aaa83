// The folded parts of a pull request.
import { code } from '../../guidance/quote';
import type { AcceptanceItem } from '../../model/acceptance';
import { describeCost } from '../../record/cost';
import type { RunState } from '../../record/state';
import { CAUSES, describeVerdict, type CheckRun } from '../../record/verdict';
import { latestVerdicts } from '../../view/latest';
import type { GateName } from '../../workflows/stages';
import type { Subject } from '../gate';
import type { Run } from '../run';
import type { ChangedFile } from './changed-files';
import { bullets, cell, fencedBlock, inline, quoteBlock, shorten } from './markdown';

type Evidence = readonly (CheckRun & { output: string })[];

const MOST_FILES = 100;

const VARIANTS = {
  head: 'with this change',
  base: 'without it',
  unplugged: 'with its registration undone',
  hollow: 'with its new code commented out',
};

export const indented = (output: string): string => output.replaceAll('\n', '\n  ');

export function describeEvidence(items: readonly AcceptanceItem[], evidence: Evidence, outputLength: number): string[] {
  const tried = Object.entries(VARIANTS).filter(([name]) => evidence.some(({ variant }) => variant === name));
  if (tried.length === 0) return [];
  // To a reader who is new to Lineclear, "hollow fails" would look like bad news.
  const ways = tried.map(([name, how]) => `${how} (${name})`).join(', ');
  return [
    `Each item was tried ${ways}. One for new behaviour must pass on the head alone.`,
    ...items.filter(({ kind }) => kind !== 'manual').map((item) => evidenceFor(item, evidence, outputLength)),
  ];
}

function evidenceFor({ number, text, tests }: AcceptanceItem, evidence: Evidence, outputLength: number): string {
  const runs = evidence.filter(({ item }) => item === number);
  const results = runs.map(({ variant, passed }) => `${variant} ${passed ? 'passes' : 'fails'}`).join(', ');
  const lead = `- **${number}.** ${inline(shorten(text, 600))}\n\n  Its ${tests.length > 0 ? 'test' : 'check'}: ${results}.`;
  const { output = '', evidence: sentence } = runs.find(({ variant }) => variant === 'head') ?? {};
  if (sentence !== undefined) return `${lead} ${inline(shorten(sentence, 600))}`;
  // The verdict of a check is at its end.
  const over = indented(output).length - outputLength;
  const shown = over > 0 ? `[…]\n${output.slice(Math.ceil((output.length * over) / indented(output).length))}` : output;
  return `${lead} On the head it printed:\n\n${fencedBlock(shown, '  ')}`;
}

export function describeGates({ state, config }: Run, { changes, waived, approved }: Subject): string[] {
  // "`additive`: clear" would be read as saying that the change is additive.
  const isEdit = approved !== undefined || changes.some(({ path }) => waived.includes(path));
  const nameOf = (gate: GateName | undefined): string =>
    gate === 'additive' && isEdit ? 'allowed files' : code(gate ?? 'review');
  const rows = [...latestVerdicts(state)].map(([gate, verdict]) => {
    const saw = verdict.outcome === 'not-applicable' ? CAUSES[verdict.cause] : describeVerdict(verdict);
    return `| ${nameOf(gate)} | ${verdict.outcome.replace('-', ' ')} | ${cell(shorten(saw, 400))} |`;
  });
  const returns = state.sentBack.map(({ gate, to }) => `${nameOf(gate)} to ${to}`);
  return [
    returns.length > 0 ? `Sent back on the way: ${returns.join(', ')}.` : '',
    ['| Gate | Verdict | What the engine saw |', '|---|---|---|', ...rows].join('\n'),
    config.tests === 'none' ? '' : `The tests ran as ${code(config.tests)}.`,
  ];
}

export function fileTable(files: readonly ChangedFile[]): string {
  const rows = files
    .slice(0, MOST_FILES)
    .map(({ path, how, added, removed }) => `| ${cell(`\`${path}\``)} | ${how} | +${added} −${removed} |`);
  const more = files.length > rows.length ? [`| …and ${files.length - rows.length} more | | |`] : [];
  return ['| File | Change | Lines |', '|---|---|---|', ...rows, ...more].join('\n');
}

export function describeRequest({ pinned: { request }, state }: Run): string[] {
  const asked = request?.isEmail
    ? 'It came as an e-mail, which may hold personal details, and is not quoted.'
    : quoteBlock(shorten(request?.body.replace(/^#+ /, '') ?? '', 1500));
  return [asked, bullets(state.decisions.map(({ answer }) => `A person decided: ${answer}`)).join('\n')];
}

export function describeReview({ turns, standing }: RunState): string {
  if (turns.length === 0) return '';
  const rows = [...new Set(turns.map(({ role }) => role))].map((role) => {
    const own = turns.filter((turn) => turn.role === role);
    const { kind, vendor, model } = own.at(-1)?.agent ?? {};
    return `| ${role} | ${cell([kind, vendor, model].filter(Boolean).join(', '))} | ${own.length} | ${describeCost(own)} |`;
  });
  const table = ['| Role | Agent | Turns | Cost |', '|---|---|---|---|', ...rows].join('\n');
  return `Reviewed and approved by ${inline(standing.review?.agent.vendor ?? '')}. In all: ${describeCost(turns)}.\n\n${table}`;
}
