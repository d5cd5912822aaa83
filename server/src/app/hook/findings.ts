import { counted, oneLine } from '../../view/prose';

/** Claude Code passes on 10,000 characters of a hook's output, and Codex about as many. */
const MOST_CHARACTERS = 7000;
const MOST_LISTED = 15;

const KINDS = {
  secret: { noun: 'secret', advice: 'Take these secrets out of the change:' },
  test: {
    noun: 'broken or lost test',
    advice: 'Your change breaks or loses tests. Mend the code, and weaken no test. If the user asked for this, say so.',
  },
  statement: {
    noun: 'false statement',
    advice: 'The code contradicts these statements of yours. Correct them, and whatever rests on them:',
  },
  unproved: {
    noun: 'unproved line',
    advice:
      'No test holds these changed lines. Add a test that fails for each fault, and change no product code for this. Leave a fault that no user could see: you are asked only once.',
  },
};

export interface HookFinding {
  kind: keyof typeof KINDS;
  /** The same for the same finding, wherever its line has moved. */
  key: string;
  /** Findings with one text, such as the failures of one test run, are listed once. */
  text: string;
}

function byKind(findings: HookFinding[]): { noun: string; advice: string; own: HookFinding[] }[] {
  return Object.entries(KINDS)
    .map(([kind, words]) => ({ ...words, own: findings.filter((finding) => finding.kind === kind) }))
    .filter(({ own }) => own.length > 0);
}

export function describeForAgent(findings: HookFinding[]): string {
  const groups = byKind(findings);
  const sections = groups.map(({ advice, own }) => {
    const texts = [...new Set(own.map(({ text }) => text))];
    const more = texts.length > MOST_LISTED ? [`…and ${texts.length - MOST_LISTED} more.`] : [];
    const items = [...texts.slice(0, MOST_LISTED), ...more].map((text) => `- ${text}`);
    return [advice, ...items].join('\n').slice(0, MOST_CHARACTERS / groups.length);
  });
  return ['Lineclear checked your work.', ...sections].join('\n\n');
}

/** "1 secret, 2 unproved lines". */
export const countFindings = (findings: HookFinding[]): string =>
  byKind(findings)
    .map(({ noun, own }) => counted(own.length, noun))
    .join(', ');

export const lineForPerson = (sentences: string[]): string | undefined =>
  sentences.length === 0 ? undefined : oneLine(`Lineclear: ${sentences.join(' ')}`, 600);
