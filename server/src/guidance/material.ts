import { specPath } from '../model/layout';
import { excerpt, maxLengthToFit, firstThatFit } from './excerpt';
import { fitDiff } from './large-diff';
import { code, fencedSection, section } from './quote';

/** What a role works from: the request, and what earlier stages made of it. */
export interface Material {
  request: { id: string; title: string; body: string };
  /** For the scoper: the subjects of the latest commits. */
  subjects?: readonly string[];
  spec?: string;
  diff?: string;
  checks?: readonly { path: string; text: string }[];
  evidence?: readonly { item: number; variant: string; passed: boolean; output: string; evidence?: string }[];
  draft?: { path: string; text: string };
  /** For the reviewer: what the other agents said beside their work. */
  notes?: readonly { title: string; text: string }[];
  /** For the reviewer: flakes, waivers, disputed and rewritten checks. */
  disclosures: readonly string[];
}

/** In characters. A request has its own limit, and is never cut: the agent could not read the rest. */
const MAX = { spec: 80_000, checks: 50_000, evidence: 40_000, draft: 30_000, disclosures: 30_000, otherVariant: 600 };

const NOTES =
  'The other agents said this beside their work. Weigh each thing that they did not run, could not check or left out: ' +
  'it is a finding if the change needs it.';
const SUBJECTS =
  "The spec's title becomes the commit's subject. Word it like these, in at most 60 characters. The engine adds any prefix.";
const LARGE_DIFF =
  'The change is too large to show whole. Your checkout holds all of it. Open each file that is marked READ there, and ' +
  "judge it like the rest. Paths start at the repository's root.";

export const readInCheckout = (path: string): string => `Read ${path} in your checkout.`;

export function describeMaterial({ request, spec = '', diff = '', draft, notes = [], ...more }: Material): string[] {
  const { id, title, body } = request;
  const { shown, list } = fitDiff(diff);
  const disclosed = maxLengthToFit(more.disclosures, MAX.disclosures);
  return [
    fencedSection(`The request ${code(id)}`, body.includes(title) ? body : `${title}\n\n${body}`),
    fencedSection('Recent commits', (more.subjects ?? []).join('\n'), SUBJECTS),
    fencedSection('The spec', excerpt(spec, MAX.spec, readInCheckout(specPath(id)))),
    list ? fencedSection('The changed files', list, LARGE_DIFF) : '',
    fencedSection(list ? 'Part of the diff from the base' : 'The diff from the base', shown),
    ...describeChecks(more.checks ?? []),
    ...describeEvidence(more.evidence ?? []),
    draft ? fencedSection('The draft page', excerpt(draft.text, MAX.draft, readInCheckout(draft.path))) : '',
    notes.length > 0 ? section("### The agents' notes", NOTES) : '',
    ...notes.map((note) => fencedSection(note.title, note.text)),
    fencedSection(
      'What the engine discloses',
      excerpt(more.disclosures.map((line) => excerpt(line, Math.max(disclosed, 600))).join('\n'), 2 * MAX.disclosures),
    ),
  ];
}

function describeChecks(checks: NonNullable<Material['checks']>): string[] {
  const length = Math.max(600, maxLengthToFit(checks, MAX.checks * 0.8));
  const all = checks.map(({ path, text }) =>
    fencedSection(`The check ${code(path)}`, excerpt(text, length, readInCheckout(path))),
  );
  const shown = firstThatFit(all, MAX.checks);
  const more = all.length - shown.length;
  return [...shown, more > 0 ? `The checks' folder in your checkout holds ${more} more files. Read them there.` : ''];
}

const VARIANTS: Record<string, string> = {
  unplugged: ' (registrations undone)',
  hollow: ' (new code commented out)',
};

function describeEvidence(evidence: NonNullable<Material['evidence']>): string[] {
  const length = maxLengthToFit(
    evidence.map(({ output }) => output),
    MAX.evidence * 0.6,
  );
  const all = evidence.map(({ item, variant, passed, output, evidence: ofTests }) =>
    fencedSection(
      `Item ${item} on ${code(variant)}${VARIANTS[variant] ?? ''}: ${passed ? 'passed' : 'failed'}`,
      // A failure that was wanted matters only for its cause. In a suite's output, that may stand anywhere.
      excerpt(output, variant === 'head' || ofTests ? length : Math.min(length, MAX.otherVariant)) || '(no output)',
    ),
  );
  const shown = firstThatFit(all, MAX.evidence);
  const more = all.length - shown.length;
  return [...shown, more > 0 ? `${more} more runs of the checks are left out.` : ''];
}
