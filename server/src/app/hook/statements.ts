import { relative, sep } from 'node:path';
import { readSource } from '../../lint/discover';
import { lintPage, toFindings } from '../../lint/lint';
import { kindOf, openPage } from '../../lint/page';
import type { Project } from '../../lint/project';
import type { CheckedStatement } from '../../lint/rule';
import { readText, type Tree } from '../../repo/tree';
import { isWithin, realPath } from '../../system/paths';
import { decodeSource } from '../../system/read-text';
import { keyOf } from './key';
import type { Plan } from './event';
import type { HookFinding } from './findings';

/** The rules whose errors mean that the code contradicts a statement. */
const RULES = ['false-claim', 'unknown-reference', 'bad-citation', 'wrong-receipt', 'wrong-hook-kind'];

const PLAN_WORD = /(?<![a-z])(plan|spec|design|proposal|rfc|todo|task|scratchpad)s?(?![a-z])/i;
/** Pages that tell of other versions, other projects or made-up examples. */
const NO_PLAN =
  /(^|\/)(readme|change(s|log)|history|news|upgrad\w+|contributing|licen[cs]e|security|claude|agents)\b[^/]*$|(^|\/)(docs?|documentation|content|_?posts|blog|_*tests?_*|fixtures|examples?|\.changeset|\.github|\.lineclear)\//i;

export interface Text {
  /** A path from the project, or what a text with no file is called. */
  name: string;
  text: string;
}

export interface FalseStatement extends HookFinding {
  /** Whether it names something that is not there. */
  isMissingName: boolean;
  /** The keys of its lines. */
  lines: string[];
}

/** Ticking an item off leaves it the same line. */
export const lineKeysOf = (text: string): string[] =>
  text.split(/\r\n?|\n/).map((line) => keyOf(line.replace(/\[[ xX]\]/, '').trim()));

export function readPlan(plan: Plan, project: string): Text | undefined {
  if ('text' in plan) return { name: 'Your plan', text: plan.text };
  const file = realPath(plan.file);
  const bytes = readSource(file);
  return bytes && { name: relative(project, file).replaceAll(sep, '/'), text: decodeSource(bytes) };
}

/** Undefined for Markdown that is no plan, such as a manual's page or an agent file. */
export function readIfPlan(plan: Plan, { location: { project, repository } }: Project): Text | undefined {
  const found = readPlan(plan, project);
  if (!found || 'text' in plan) return found;
  const { name, text } = found;
  if (![undefined, 'spec'].includes(kindOf(name, text))) return undefined;
  if (!isWithin(realPath(plan.file), repository?.root ?? project))
    return PLAN_WORD.test(name.split('/').slice(-2).join('/')) ? found : undefined;
  return PLAN_WORD.test(name) || /^# .*\bplan\b/im.test(text.slice(0, 500)) || !NO_PLAN.test(name) ? found : undefined;
}

/** What the working tree contradicts, or `code` where that is given. `checked` gains every statement that was looked at. */
export async function falseStatements(
  project: Project,
  { name, text }: Text,
  { code, checked }: { code?: Tree; checked?: CheckedStatement[] } = {},
): Promise<FalseStatement[]> {
  const page = openPage(name, text, 'plan');
  const context = { ...(await project.contextFor(page)), ...(code && { code }) };
  const problems = await lintPage(page, { ...context, report: (statement) => checked?.push(statement) }, RULES);
  const errors = problems.filter(({ severity }) => severity === 'error');
  const failure = errors.find(({ rule, span }) => rule === 'format' || span.end === 0);
  if (failure) throw new Error(`${name}: ${failure.message}`);

  const [lines, findings] = [lineKeysOf(page.text), toFindings(page, errors)];
  return errors.map(({ rule, span }, index) => {
    const { line = 1, message = '' } = findings[index] ?? {};
    const said = page.text.slice(span.start, span.end);
    return {
      kind: 'statement',
      key: keyOf(rule, said.replace(/\s+/g, ' ').toLowerCase()),
      text: `${name}, line ${line}: ${message}`,
      isMissingName: rule !== 'false-claim',
      lines: lines.slice(line - 1, line - 1 + said.split('\n').length),
    };
  });
}

/** Leaves out the lines that `before` already held, and those that were true when the agent wrote them. */
export async function newFalseStatements(
  project: Project,
  plan: Text,
  before: Tree | undefined,
  settled: string[],
): Promise<FalseStatement[]> {
  const found = await falseStatements(project, plan);
  if (found.length === 0) return [];
  const earlier = before && !plan.name.startsWith('../') ? await readText(before, plan.name) : undefined;
  const old = new Set([...settled, ...lineKeysOf(earlier ?? '')]);
  return found.filter(({ lines }) => !lines.every((line) => old.has(line)));
}
