import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { restoreBackup } from '../../wordpress/twin/in-place';
import { ownSite } from '../../wordpress/twin/inspect';
import { claimOn, pendingFiles, refuseClaimed } from '../../wordpress/twin/pending';
import { ensureSiteIsUp } from '../../wordpress/twin/start';
import { loadConfig } from '../../lint/project';
import { UserError } from '../../system/errors';
import { refuseInsideStage } from '../../app/run/find';
import { openRepository } from '../../app/run/inputs';
import { terminalCommand } from '../../system/command-names';

/** Puts back what a run that died had changed in place, and frees the site. */
export async function restore({ all = false }: { all?: boolean }): Promise<void> {
  refuseInsideStage('Restoring the site');
  const { project } = await openRepository(process.cwd());
  const { site: settings } = (await loadConfig(project)).config;
  const site = settings && ownSite(project, settings);
  if (!settings || !site) throw new UserError('The config names no `site` of yours, so there is nothing to restore.');
  const claim = claimOn(site.path);
  if (claim === 'none' && !(all && existsSync(pendingFiles(site.path).aside)))
    return console.log('Nothing is pending.');
  if (claim === 'live') refuseClaimed(site.path);

  const { facts } = await ensureSiteIsUp(site, settings, project, new AbortController().signal);
  const { restored, left, changed } = await restoreBackup(site, facts, all);
  await rm(pendingFiles(site.path).claim, { force: true });
  console.log(
    restored.length > 0 ? `Restored these options: ${restored.join(', ')}.` : 'No option had to be restored.',
  );
  if (left.length > 0) {
    console.log(
      `These differ from the backup too, but no check was seen to touch them, so they were left: ${left.join(', ')}.`,
    );
    console.log(
      `If the changes are not yours, ${terminalCommand('site restore --all')} puts them back, until the next run.`,
    );
  }
  if (changed.length > 0)
    console.log(`These tables have changed since the backup, and were not put back: ${changed.join(', ')}.`);
  console.log('The site is free for the next run.');
}
