import { parseYaml } from '../../../model/yaml';
import type { ProjectFiles } from '../survey';
import { actionsJobs } from './actions';
import { listOf, mappingOf, NOT_A_CHECK, textOf, type Job } from './job';

type Entries = Record<string, unknown>;

/** The jobs that a repository's CI runs on a change. A file that cannot be read gives none. */
export async function ciJobs(repository: ProjectFiles): Promise<Job[]> {
  const read = async (path: string): Promise<Entries> =>
    repository.files.includes(path) ? parseYaml(await repository.text(path)).data : {};
  return [
    ...(await actionsJobs(repository)),
    ...gitlabJobs(await read('.gitlab-ci.yml')),
    ...circleJobs(await read('.circleci/config.yml')),
    ...travisJobs(await read('.travis.yml')),
  ];
}

const jobOf = (...scripts: unknown[]): Job => listOf(scripts).map((script) => ({ script: textOf(script), folder: '' }));

function checksAmong(jobs: unknown): Entries[] {
  return Object.entries(mappingOf(jobs)).flatMap(([name, job]) =>
    name.startsWith('.') || NOT_A_CHECK.test(name) ? [] : [mappingOf(job)],
  );
}

function gitlabJobs(file: Entries): Job[] {
  return checksAmong(file).flatMap((own) => {
    const parents = listOf(own.extends).map((name) => file[textOf(name)]);
    const layers = [{ before_script: file.before_script }, file.default, ...parents, own['<<'], own].map(mappingOf);
    const value = (key: string): unknown => layers.findLast((layer) => layer[key] !== undefined)?.[key];
    const isOptional = value('allow_failure') === true || value('when') === 'manual';
    return isOptional || !value('script') ? [] : [jobOf(value('before_script'), value('script'))];
  });
}

function circleJobs(file: Entries): Job[] {
  const scriptOf = (step: unknown): unknown => mappingOf(mappingOf(step).run).command ?? mappingOf(step).run;
  const stepsOf = (step: unknown): unknown[] => listOf(mappingOf(mappingOf(file.commands)[textOf(step)]).steps ?? step);
  return checksAmong(file.jobs).map(({ steps }) => jobOf(listOf(steps).flatMap(stepsOf).map(scriptOf)));
}

function travisJobs(file: Entries): Job[] {
  return [file, ...listOf(mappingOf(file.jobs ?? file.matrix).include).map(mappingOf)].map((job) =>
    jobOf(job.install, job.before_script, job.script),
  );
}
