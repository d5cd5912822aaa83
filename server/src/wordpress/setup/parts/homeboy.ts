import { UserError } from '../../../system/errors';
import { asUser, type InstallFacts } from '../facts';
import { agentEnvironment } from '../launcher';
import type { SetupPlan } from '../plan';
import { siteId } from '../record';
import { runProgram } from '../system';
import { findProgram } from '../../../system/programs';

const EXTENSIONS = 'https://github.com/Extra-Chill/homeboy-extensions.git';

/** Makes the site a Homeboy project, with the WordPress extension. Gives the project's id. */
export function planHomeboy(plan: SetupPlan, { url }: InstallFacts): string | undefined {
  const { site } = plan;
  if (!site.choices.withHomeboy) return undefined;
  if (!findProgram('homeboy')) {
    throw new UserError(
      '--with-homeboy needs `homeboy` on PATH. Use `--forget with-homeboy`, or install it: https://github.com/Extra-Chill/homeboy#installation',
    );
  }
  const id = siteId(site.path).toLowerCase().replaceAll('_', '-');
  const { hostname } = new URL(url);
  const homeboy = (...words: string[]): Promise<void> =>
    runProgram([...asUser(site, site.choices.serviceUser), 'homeboy', ...words], {
      ...agentEnvironment(site),
      cwd: site.path,
    });
  plan.once(
    'homeboy',
    [id, site.choices.serviceUser],
    `Add the Homeboy project ${id} and its WordPress extension`,
    async () => {
      await homeboy('project', 'show', id).catch(() =>
        homeboy('project', 'create', id, hostname, '--base-path', site.path),
      );
      await homeboy('extension', 'show', 'wordpress').catch(() =>
        homeboy('extension', 'install', EXTENSIONS, '--id', 'wordpress'),
      );
      await homeboy('extension', 'setup', 'wordpress');
    },
  );
  return id;
}
