import { committedAddresses } from '../../adapters/boards/folder';
import { mailer } from '../../adapters/notices/mail';
import { webhookOf } from '../../adapters/notices/notify';
import type { Probe } from '../../gates/probes';
import type { Config } from '../../model/config';
import { openBoard } from '../board/open';

async function board(project: string): Promise<string> {
  const { board, repository } = await openBoard(project);
  const rows = await board.rows(await board.statuses());
  const exposed = await committedAddresses(repository, 'HEAD');
  if (exposed) throw new Error(exposed);
  const states = [...new Set(rows.map(({ state }) => state))];
  const counts = states.map((state) => `${rows.filter((row) => row.state === state).length} ${state}`);
  return `${board.name}, with ${counts.join(', ') || 'no requests'}`;
}

async function mail({ notices }: Config): Promise<string> {
  await mailer(notices).verify();
  return `${notices.smtp} answers; nothing was sent`;
}

/** What `doctor` looks at for the board. It moves no request, and sends no message. */
export function boardChecks(project: string, config: Config): Probe[] {
  const ways = [webhookOf(config) && 'a webhook', config.notify.command && 'a command'].filter(Boolean);
  const checks: Probe[] = [['board', () => board(project)]];
  if (ways.length > 0) checks.push(['notify', () => `${ways.join(' and ')}, not tried`]);
  if (config.notices.smtp) checks.push(['mail', () => mail(config)]);
  return checks;
}
