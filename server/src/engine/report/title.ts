import { isByPeople, subjectInConvention, type PastCommit } from '../../model/commit-convention';
import { isProofFile } from '../../model/layout';
import { tryGit } from '../../repo/git';
import { requestOf, subjectOf, type Run } from '../run';

const COMMITS_READ = 60;

/** The base's latest commits, less those of bots. */
export async function recentCommits({ ports, base }: Run): Promise<PastCommit[]> {
  const format = ['--no-merges', '--no-renames', '--no-show-signature', '--name-only', '--format=%x00%an%n%s'];
  const args = ['-c', 'core.quotePath=false', 'log', `-${COMMITS_READ}`, ...format, base.commit];
  const log = (await tryGit(args, { cwd: ports.store.repository.root })) ?? '';
  return log
    .split('\0')
    .slice(1)
    .flatMap((entry) => {
      const [author = '', subject = '', ...paths] = entry.split('\n');
      return author.endsWith('[bot]') ? [] : { subject, paths: paths.filter(Boolean) };
    })
    .filter(isByPeople);
}

/** What was built, in the repository's convention: the commit's subject and the pull request's title. */
export async function titleOfWork(run: Run, suffix = ''): Promise<string> {
  const { request, changes } = await subjectOf(run);
  const { prefix } = run.ports.store.repository;
  const built = {
    title: (request?.spec.title ?? run.state.started.request.title).replace(/^spec(?:ification)?\s*[:—–-]\s*/i, ''),
    isFix: request?.spec.isFix ?? false,
    paths: changes.flatMap(({ path }) => (isProofFile(requestOf(run), path) ? [] : prefix + path)),
  };
  return run.ports.secrets.redact(subjectInConvention(built, await recentCommits(run))) + suffix;
}
