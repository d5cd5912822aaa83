import { posix } from 'node:path';
import { isMapping, parseYaml } from '../../../model/yaml';
import type { ProjectFiles } from '../survey';
import { listOf, mappingOf, NOT_A_CHECK, textOf, type Job } from './job';

const WORKFLOW = /^\.(github|gitea|forgejo)\/workflows\/[^/]+\.ya?ml$/;
const EXPRESSION = /\$\{\{\s*(.*?)\s*\}\}/g;
const MAX_DEPTH = 3;
const MAX_VARIANTS = 12;

/** What each of `matrix.x`, `inputs.x` and `env.x` can be. */
type Values = ReadonlyMap<string, string[]>;

/** The jobs of the GitHub, Gitea and Forgejo workflows that run on a change. */
export async function actionsJobs(repository: ProjectFiles): Promise<Job[]> {
  const jobs: Job[] = [];
  for (const path of repository.files.filter((file) => WORKFLOW.test(file))) {
    const workflow = await readMapping(repository, path);
    const isNamedOtherwise = NOT_A_CHECK.test(posix.basename(path)) && !/\b(ci|test|lint)/i.test(posix.basename(path));
    if (runsOnChanges(workflow.on) && !isNamedOtherwise)
      jobs.push(...(await jobsOf(repository, workflow, new Map(), 0)));
  }
  return jobs;
}

async function readMapping(repository: ProjectFiles, path: string | undefined): Promise<Record<string, unknown>> {
  return parseYaml(await repository.text(path)).data;
}

function runsOnChanges(on: unknown): boolean {
  if (on === undefined) return true;
  const { tags, branches } = mappingOf(mappingOf(on).push);
  return (isMapping(on) ? Object.keys(on) : listOf(on)).some(
    (event) => event === 'pull_request' || event === 'merge_group' || (event === 'push' && (!tags || !!branches)),
  );
}

async function jobsOf(
  repository: ProjectFiles,
  workflow: Record<string, unknown>,
  inputs: Values,
  depth: number,
): Promise<Job[]> {
  const jobs: Job[] = [];
  for (const [name, value] of Object.entries(mappingOf(workflow.jobs))) {
    const job = mappingOf(value);
    if (isOptional(job) || (NOT_A_CHECK.test(name) && !/unit|lint/i.test(name))) continue;
    const values = new Map([...inputs, ...matrixOf(job), ...named('env', workflow.env), ...named('env', job.env)]);
    const called = localPath(job.uses);
    if (called && depth < MAX_DEPTH) {
      const inner = await readMapping(repository, called);
      const declared = mappingOf(mappingOf(inner.on).workflow_call).inputs;
      jobs.push(...(await jobsOf(repository, inner, inputsOf(declared, job.with, values), depth + 1)));
    } else {
      const [folder = ''] = [job, workflow].flatMap(
        ({ defaults }) => textOf(mappingOf(mappingOf(defaults).run)['working-directory']) || [],
      );
      jobs.push(await stepsOf(repository, job.steps, { values, folder, depth }));
    }
  }
  return jobs;
}

async function stepsOf(
  repository: ProjectFiles,
  listed: unknown,
  outer: { values: Values; folder: string; depth: number },
): Promise<Job> {
  const steps: Job = [];
  for (const step of listOf(listed).map(mappingOf)) {
    if (isOptional(step)) continue;
    const values = new Map([...outer.values, ...named('env', step.env)]);
    const called = localPath(step.uses);
    if (called && outer.depth < MAX_DEPTH) {
      const file = ['action.yml', 'action.yaml'].map((name) => posix.join(called, name));
      const action = await readMapping(
        repository,
        file.find((path) => repository.files.includes(path)),
      );
      const inner = { values: inputsOf(action.inputs, step.with, values), folder: '', depth: outer.depth + 1 };
      steps.push(...(await stepsOf(repository, mappingOf(action.runs).steps, inner)));
      continue;
    }
    const given = textOf(step['working-directory'] ?? mappingOf(step.with)['working-directory']);
    for (const folder of filled(given || outer.folder, values))
      steps.push(...filled(scriptOf(step), values).map((script) => ({ script, folder })));
  }
  return steps;
}

/** A step's own script, or what a well-known action runs for it. */
function scriptOf(step: Record<string, unknown>): string {
  const given = mappingOf(step.with);
  if (textOf(step.uses).startsWith('ramsey/composer-install'))
    return `composer install ${textOf(given['composer-options'])}`;
  return textOf(step.run ?? given.run ?? given.command ?? given['install-command']);
}

/** One that may fail, or that runs only after a failure, on a tag or on Windows. */
function isOptional(part: Record<string, unknown>): boolean {
  const condition = textOf(part.if);
  return part['continue-on-error'] === true || /^false$|failure\(\)|refs\/tags|== *'windows/i.test(condition);
}

const localPath = (uses: unknown): string | undefined => /^\.\/(.+)/.exec(textOf(uses))?.[1];

function named(context: string, entries: unknown): [string, string[]][] {
  return Object.entries(mappingOf(entries)).map(([name, value]) => [`${context}.${name}`, listOf(value).map(textOf)]);
}

function matrixOf(job: Record<string, unknown>): Values {
  const { include, ...axes } = mappingOf(mappingOf(job.strategy).matrix);
  const values = new Map<string, string[]>();
  for (const [name, more] of [axes, ...listOf(include)].flatMap((entries) => named('matrix', entries)))
    values.set(name, [...(values.get(name) ?? []), ...more]);
  return values;
}

function inputsOf(declared: unknown, given: unknown, values: Values): Values {
  const defaults = Object.entries(mappingOf(declared)).map(([name, input]) => [name, mappingOf(input).default ?? '']);
  const all = named('inputs', { ...Object.fromEntries(defaults), ...mappingOf(given) });
  return new Map(all.map(([name, texts]) => [name, texts.flatMap((text) => filled(text, values))]));
}

/** The text with each value that its expressions can have. One that cannot be worked out becomes a shell variable. */
function filled(text: string, values: Values): string[] {
  let texts = [text];
  for (const [expression, name = ''] of text.matchAll(EXPRESSION)) {
    const choices = (values.get(name) ?? ['$UNKNOWN']).map((choice) => choice.replace(EXPRESSION, '$UNKNOWN'));
    const next = texts.flatMap((one) => choices.map((choice) => one.replaceAll(expression, () => choice)));
    texts = [...new Set(next)].slice(0, MAX_VARIANTS);
  }
  return texts;
}
