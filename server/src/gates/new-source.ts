import { posix } from 'node:path';
import type { Subject } from '../engine/gate';
import { isTest, languageOf } from '../languages';
import type { Finding } from '../record/verdict';
import { readText } from '../repo/tree';
import { findProgram } from '../system/programs';
import { projectPath } from './checks/interpreters';
import { freshCheckout } from './project-command';
import { listOf } from './wording';

/** Each takes a process of its own. */
const MOST_COMMANDS = 60;
const NOT_SOURCE =
  /(^|\/)[_.]*([\w-]+[-_])?(fixtures?|testdata|snapshots?|templates?|stubs?|skeletons?|scaffolds?|blueprints?|snippets?)_*\/|[._-](tpl|tmpl|template|stub|fixture)\.|\.dist$|\{\{|^(\.\.|\.lineclear)\//i;
/** `{{ name }}`, `{% if a %}` or `<%= name %>`, but not the object in `style={{ a }}`. */
const PLACEHOLDER = /(?<!=)\{\{ ?[\w.]+ ?(\|[^{}\n]{0,40})?\}\}|\{%-? \w|<%[=-]? /;

/** In a folder of tests, what is not named like a test may be a test's input. */
function isFixtureOrTemplate(path: string, source: string): boolean {
  if (NOT_SOURCE.test(path) || (isTest(path, source) && !isTest(posix.basename(path), source))) return true;
  return PLACEHOLDER.test(source.replace(/(["'`])(?:(?!\1).){0,300}\1/g, ''));
}

/** The new source files that their own language rejects. Lineclear's grammars have no say. */
export async function rejectedSource(subject: Subject): Promise<{ findings: Finding[]; disclosures: string[] }> {
  const findings: Finding[] = [];
  const unjudged: string[] = [];
  const said = (what: string): string => `This new file is not valid in its own language: ${what}`;
  let commands = 0;
  for (const { path, before, after } of subject.changes) {
    const source = !before && after?.mode.startsWith('100') ? await readText(subject.head, path) : undefined;
    const judge = source === undefined ? undefined : languageOf(path, source).judge;
    if (source === undefined || !judge || isFixtureOrTemplate(path, source)) continue;
    if ('errorIn' in judge) {
      const error = await judge.errorIn(source, path);
      if (error) findings.push({ file: path, line: error.line, message: said(error.message) });
      continue;
    }
    const error = commands++ < MOST_COMMANDS ? await askProgram(subject, judge.command(path, source), path) : 'unknown';
    if (error === 'unknown') unjudged.push(path);
    else if (error) findings.push({ ...error, file: path, message: said(error.message) });
  }
  const disclosures = unjudged.length > 0 ? [`The syntax of ${listOf(unjudged)} could not be checked.`] : [];
  return { findings, disclosures };
}

/** A program that fails without naming the file has not read it. */
async function askProgram(
  subject: Subject,
  [name = '', ...words]: string[],
  path: string,
): Promise<Finding | 'unknown' | undefined> {
  const { checkout } = await freshCheckout(subject, subject.head.commit);
  const program = findProgram(name, projectPath(checkout.folder, subject.site?.programs));
  if (!program) return 'unknown';
  const capture = await checkout.run({ command: [program, ...words, `./${path}`], label: 'syntax', purpose: 'test' });
  if (capture.exit === 0) return undefined;
  const hasRead = !capture.timedOut && capture.tail.includes(posix.basename(path));
  return hasRead ? { message: `\n${capture.tail.trim()}`, capture: capture.name } : 'unknown';
}
