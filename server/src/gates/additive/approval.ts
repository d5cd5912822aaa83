import { posix } from 'node:path';
import type { Subject } from '../../engine/gate';
import { openPage } from '../../lint/page';
import type { Block } from '../../model/markdown';
import { policyOf, type Opener } from '../../model/policy';
import type { Spec } from '../../model/spec';
import type { Finding, Verdict } from '../../record/verdict';
import { oneLine } from '../../view/prose';
import { describeCallers } from './callers';

const MOST_CHARACTERS = 400;

/** The spec's files that stay closed until a person opens them in this way. */
function closedFiles({ config, approved, waived }: Subject, spec: Spec, opener: Opener): string[] {
  const policy = policyOf(config, approved);
  const closed = (['edit', 'register', 'new'] as const).flatMap((how) =>
    spec.files[how].filter((path) => policy.refusal(path, how)?.opener === opener && !waived.includes(path)),
  );
  return [...new Set(closed)];
}

/** What an edit still asks of a person: each file, why, and who else uses what changes. Undefined once all is open. */
export async function askFor(
  subject: Subject,
  spec: Spec,
  source: string,
): Promise<Extract<Verdict, { outcome: 'failed' }> | undefined> {
  const [files, guarded] = [closedFiles(subject, spec, 'approval'), closedFiles(subject, spec, 'waiver')];
  if (subject.approved && files.length + guarded.length === 0) return undefined;
  const blocks = openPage('spec.md', source, 'spec').blocks.filter(({ kind }) => kind !== 'heading');
  const findings: Finding[] = [];
  for (const file of files.length + guarded.length > 0 ? [...files, ...guarded] : spec.files.edit) {
    const about = blocksAbout(file, blocks);
    const prose = (about.length > 0 ? about : under(/^(?!accept)/i, blocks)).map(({ raw }) => raw).join('\n');
    const lines = [
      reasonFor(file, about[0] ?? under(/^design/i, blocks)[0]),
      ...(guarded.includes(file) ? ['It is protected: no approval opens it, only a waiver.'] : []),
      ...(await callersOf(subject, file, prose, source)),
    ];
    findings.push({ file, message: lines.join('\n  ') });
  }
  if (findings.length === 0) findings.push({ message: `The spec's \`blast_radius\` is \`${spec.blastRadius}\`.` });
  const options = under(/^(options?|alternatives?)$/i, blocks).map(({ raw }) => textOf(raw));
  return { outcome: 'failed', findings, asks: { files, protected: guarded, options } };
}

/** A spec with no section on its edits names their functions wherever it likes. */
function callersOf({ base }: Subject, file: string, prose: string, source: string): Promise<string[]> {
  return describeCallers(base, file, /^#+ +edits\b/im.test(source) ? prose : source);
}

const under = (heading: RegExp, blocks: readonly Block[]): Block[] =>
  blocks.filter(({ headings }) => heading.test(headings.at(-1)?.trim() ?? ''));

/** What the spec says of a file: under Edits if it is there, else under Design, else anywhere. */
function blocksAbout(file: string, blocks: readonly Block[]): Block[] {
  const naming = [file, posix.basename(file)].map((name) => blocks.filter(({ raw }) => raw.includes(name)));
  const found = [/^edits\b/i, /^design/i, /^/].flatMap((heading) => naming.map((some) => under(heading, some)));
  return found.find((some) => some.length > 0) ?? [];
}

const textOf = (raw: string): string => oneLine(raw.replace(/^\s*([-*+]|\d+[.)])\s+/, ''), MOST_CHARACTERS);

function reasonFor(file: string, block: Block | undefined): string {
  if (!block) return 'The spec gives no reason.';
  const text = textOf(block.raw);
  return text.startsWith(`\`${file}\`:`) ? text.slice(file.length + 3).trim() : text;
}
