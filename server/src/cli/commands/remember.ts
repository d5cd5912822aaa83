import { UserError } from '../../system/errors';
import { proposalsOf } from '../../view/proposals';
import { offerProposals } from '../learn/offer';
import { writeCorrection } from '../../app/learn/write';
import { findReadableRun, refuseInsideStage } from '../../app/run/find';
import { openRepository } from '../../app/run/inputs';

export interface RememberOptions {
  role?: string[];
  path?: string[];
  search?: string;
  command?: string;
  from?: string;
  take?: string[];
  json?: boolean;
}

export async function remember(text: string | undefined, options: RememberOptions): Promise<void> {
  refuseInsideStage('`remember`');
  const { role: roles, path: paths, search, command, from, take, json } = options;
  if (text !== undefined) {
    if (take)
      throw new UserError('`--take` keeps a proposal of `--from RUN`, and goes with no text. Nothing was written.');
    if (search === '' || command === '')
      throw new UserError('An empty `--search` or `--command` would be no gate. Nothing was written.');
    const { project } = await openRepository(process.cwd());
    const path = await writeCorrection(project, { text, roles, paths, search, command, from });
    return console.log(
      json ? JSON.stringify({ path }) : `Wrote ${path}. It holds from the next run; commit it to share it.`,
    );
  }
  if (from === undefined || (roles ?? paths ?? search ?? command) !== undefined)
    throw new UserError('Give the correction as text, or name a run with --from alone to see what it proposes.');
  const run = await findReadableRun(from);
  if (json && !take) console.log(JSON.stringify(await proposalsOf(run), null, 2));
  else await offerProposals(run, take);
}
