// Claude Code skips an agent file, or ignores one of its settings, and says so only in its debug log.
import { entryOf, isMapping } from '../../model/yaml';
import type { Problem } from '../rule';
import type { PageHead } from './file';

/** `.claude/agents/review.md` */
const CLAUDE_CODE_AGENT = /(^|\/)\.claude\/agents\//;
/** `.claude/agents/README.md` */
const NOTES = /\/(readme|claude|agents)\.md$/i;
const LONGEST_NAME = 256;

type Field = [fits: (value: unknown) => boolean, wanted: string];

const textThat =
  (fits: (text: string) => boolean) =>
  (value: unknown): boolean =>
    typeof value === 'string' && fits(value);
const oneOf = (...names: string[]): Field => [textThat((text) => names.includes(text)), `one of ${names.join(', ')}`];
const isCount = textThat((text) => Number.isInteger(Number(text)) && Number(text) > 0);
const [isEffort, efforts] = oneOf('low', 'medium', 'high', 'xhigh', 'max');

/** With a wrong value in one of these, Claude Code skips the whole agent. */
const REQUIRED_VALID_FIELDS: Record<string, Field> = {
  name: [
    textThat((name) => !name.includes(':') && !name.startsWith('-') && name.length <= LONGEST_NAME),
    `text of at most ${LONGEST_NAME} characters, with no \`:\` in it and no \`-\` in front`,
  ],
  description: [textThat(() => true), 'text. Put it in quotes'],
  hooks: [
    (value) => isMapping(value) && Object.values(value).every(Array.isArray),
    'a map of events to lists of hooks',
  ],
};

const OPTIONAL: Record<string, Field> = {
  permissionMode: oneOf('acceptEdits', 'auto', 'bypassPermissions', 'default', 'dontAsk', 'plan'),
  isolation: oneOf('worktree', 'remote'),
  memory: oneOf('user', 'project', 'local'),
  background: [textThat((text) => /^(true|false)$/i.test(text)), '`true` or `false`'],
  maxTurns: [isCount, 'a whole number above 0'],
  effort: [(value) => isEffort(value) || isCount(value), `${efforts}, or a whole number`],
};

export function claudeCodeAgentProblems({ path, front }: PageHead): Problem[] {
  if (!CLAUDE_CODE_AGENT.test(path) || NOTES.test(path)) return [];
  const check = (fields: Record<string, Field>, effect: string): Problem[] =>
    Object.entries(fields)
      .filter(([key, [fits]]) => Boolean(front.data[key]) && !fits(front.data[key]))
      .map(([key, [, wanted]]) => ({
        span: front.spanOf([key]),
        severity: 'warning',
        message: `Claude Code ${effect}: \`${key}\` must be ${wanted}.`,
      }));
  const problems = [...check(REQUIRED_VALID_FIELDS, 'skips this agent'), ...check(OPTIONAL, 'ignores this setting')];
  const missing = ['name', 'description'].filter((key) => !entryOf(front.data, key)).map((key) => `\`${key}\``);
  if (missing.length === 0) return problems;
  const span = { start: front.start, end: front.present ? front.start + 3 : 0 };
  const message = `Claude Code skips an agent that has no ${missing.join(' and ')} in its front matter.`;
  return [{ span, severity: 'warning', message }, ...problems];
}
