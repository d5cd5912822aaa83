// OpenCode checks each agent file against a schema, and refuses to start in the project when one does not fit.
import { isMapping, parseYaml } from '../../model/yaml';
import type { Problem } from '../rule';
import type { PageHead } from './file';

/** `.opencode/agent/review.md`, `.opencode/agents/team/review.md` */
const OPENCODE_AGENT = /(^|\/)\.opencode\/agents?\/.+\.md$/;
const HEX_COLOR = /^#[\da-f]{6}$/i;
const THEME_COLORS = ['primary', 'secondary', 'accent', 'success', 'warning', 'error', 'info'];
/** These permissions take no patterns. */
const PLAIN_PERMISSIONS = ['todowrite', 'question', 'webfetch', 'websearch', 'doom_loop'];

type Fits = (value: unknown) => boolean;
type Field = [fits: Fits, wanted: string];

const isText = (value: unknown): value is string => typeof value === 'string';
const isBoolean: Fits = (value) => typeof value === 'boolean';
const oneOf =
  (names: string[]): Fits =>
  (value) =>
    isText(value) && names.includes(value);
const mapOf =
  (fits: Fits): Fits =>
  (value) =>
    isMapping(value) && Object.values(value).every(fits);
const isAction = oneOf(['allow', 'ask', 'deny']);
const isRule = ([name, rule]: [string, unknown]): boolean =>
  isAction(rule) || (!PLAIN_PERMISSIONS.includes(name) && mapOf(isAction)(rule));

const TEXT: Field = [isText, 'text'];
const NUMBER: Field = [Number.isFinite, 'a number'];
const SWITCH: Field = [isBoolean, '`true` or `false`'];
const COUNT: Field = [(value) => Number.isInteger(value) && Number(value) > 0, 'a whole number above 0'];

/** Any other key is passed to the model as an option. */
const FIELDS: Record<string, Field> = {
  description: TEXT,
  model: TEXT,
  variant: TEXT,
  temperature: NUMBER,
  top_p: NUMBER,
  steps: COUNT,
  maxSteps: COUNT,
  disable: SWITCH,
  hidden: SWITCH,
  options: [isMapping, 'a map of options'],
  mode: [oneOf(['subagent', 'primary', 'all']), '`subagent`, `primary` or `all`'],
  tools: [mapOf(isBoolean), 'a map of names to `true` or `false`, such as `{ write: false }`'],
  color: [
    (value) => oneOf(THEME_COLORS)(value) || (isText(value) && HEX_COLOR.test(value)),
    `six hex digits in quotes, such as \`"#FF8800"\`, or one of ${THEME_COLORS.join(', ')}`,
  ],
  permission: [
    (value) => isAction(value) || (isMapping(value) && Object.entries(value).every(isRule)),
    `\`allow\`, \`ask\` or \`deny\`, or a map of tools to those. A tool may have a map of patterns, but not ${PLAIN_PERMISSIONS.join(', ')}`,
  ],
};

export function opencodeAgentProblems({ path, front }: PageHead): Problem[] {
  // It sees no front matter below the first line. A byte-order mark may come before that.
  if (!OPENCODE_AGENT.test(path) || front.start > 1 || front.flaws.length > 0) return [];
  // Front matter is read as text elsewhere. Here `true` and `"true"` differ.
  const { data } = parseYaml(front.source, 0, 'core');
  return Object.entries(FIELDS)
    .filter(([key, [fits]]) => Object.hasOwn(data, key) && !fits(data[key]))
    .map(([key, [, wanted]]) => ({
      span: front.spanOf([key]),
      severity: 'error',
      message: `OpenCode will not start in this project: \`${key}\` must be ${wanted}.`,
    }));
}
