import { basename } from 'node:path';
import { confirm } from '@clack/prompts';
import type { Audience } from '../../adapters/boards/parts';
import { Refused } from '../../adapters/hosting/errors';
import { commentOf, mailOf, MENTIONS_PER_COMMENT, type News } from '../../adapters/notices/draft';
import { mailer } from '../../adapters/notices/mail';
import { NotSent, Told, type Notice } from '../../adapters/notices/tell';
import type { Standing } from '../../model/board';
import type { Config } from '../../model/config';
import { UserError } from '../../model/errors';
import { checkRelease, findOnBoard, openOffice, type Office, type Release } from '../../app/board/open';
import { refuseInsideStage } from '../../app/run/find';
import { canAsk, indent, plain, word } from '../run/terminal';

const COMMAND = '`notify-requesters`';

type Options = Release & { send?: boolean; resendUnsure?: boolean };

interface Draft {
  told: Told;
  notices: Notice[];
  byMail: boolean;
}

const say = (text: string): void => console.log(plain(text));

function noticesFor(config: Config, audience: Audience, due: string[], news: News): Notice[] {
  if ('addresses' in audience) {
    const { subject, text } = mailOf(news);
    say(indent(`To each of these, in a message of their own: ${due.join(', ')}\nSubject: ${subject}\n\n${text}`, 2));
    return due.map((to) => ({ recipients: [to], send: () => mailer(config.notices).send(to, subject, text) }));
  }
  return Array.from({ length: Math.ceil(due.length / MENTIONS_PER_COMMENT) }, (_, index) => {
    const recipients = due.slice(index * MENTIONS_PER_COMMENT, (index + 1) * MENTIONS_PER_COMMENT);
    const text = commentOf(news, recipients);
    say(indent(`As a comment on the issue:\n\n${text}\n`, 2));
    const send = (): Promise<void> =>
      audience
        .comment(text)
        .catch((error: Error) => Promise.reject(error instanceof Refused ? new NotSent(error.message) : error));
    return { recipients, send };
  });
}

/** Shows a request's draft. */
async function draft(office: Office, id: string, standing: Standing, options: Options): Promise<Draft[]> {
  const { config, project } = office;
  const desk = office.desk(COMMAND);
  const [audience, told] = await Promise.all([desk.audience(id), Told.read(desk.ledger, id)]);
  const everyone = 'addresses' in audience ? audience.addresses : audience.logins;
  const having = (status: string): string[] => everyone.filter((each) => told.statusOf(each) === status);
  const unsure = having('unsure');
  const due = [...having('due'), ...(options.resendUnsure ? unsure : [])];
  if (unsure.length > 0 && !options.resendUnsure)
    say(`${id}: sending to ${unsure.join(', ')} was cut short, and may have worked. --resend-unsure sends it again.`);
  if (due.length === 0) return [];

  const {
    release: version = standing.version,
    docs = standing.docs ?? config.notices.docs_url?.replaceAll('{id}', id),
  } = options;
  if (version === undefined) {
    say(`${id}: name the version that has it: lineclear notify-requesters ${word(id)} --release VERSION`);
    process.exitCode = 2;
    return [];
  }
  const { title } = standing;
  say(`${id}: ${title}${docs ? '' : ' (with no docs link, which --docs would give)'}`);
  const news = { product: config.notices.product ?? basename(project), title, version, docs };
  return [{ told, notices: noticesFor(config, audience, due, news), byMail: 'addresses' in audience }];
}

export async function notifyRequesters(given: string | undefined, options: Options): Promise<void> {
  refuseInsideStage(COMMAND);
  checkRelease(options);
  if (given === undefined && (options.release ?? options.docs) !== undefined)
    throw new UserError('--release and --docs are for one request. Name it.');
  const office = await openOffice();
  const named = given === undefined ? undefined : await findOnBoard(office, given);
  if (named && named[1].state !== 'done')
    throw new UserError(
      `"${named[0]}" is ${named[1].state}. Its requesters are told once a person has marked it done.`,
    );

  const drafts: Draft[] = [];
  for (const [id, standing] of named ? [named] : await office.board.standings())
    if (standing.state === 'done') drafts.push(...(await draft(office, id, standing, options)));
  const count = drafts.flatMap(({ notices }) => notices).length;
  if (count === 0) return process.exitCode ? undefined : say('There is nobody left to tell.');

  const messages = `${count} message${count === 1 ? '' : 's'}`;
  const ask = (): Promise<unknown> => confirm({ message: `Send ${messages}?`, initialValue: false });
  if (!options.send && !(canAsk() && (await ask()) === true))
    return say(`Nothing was sent. To send ${messages}, add --send.`);

  if (drafts.some(({ byMail }) => byMail)) await mailer(office.config.notices).verify();
  let sent = 0;
  for (const { told, notices } of drafts) {
    for (const notice of notices) {
      const fault = await told.sendOnce(notice);
      if (fault) say(`${notice.recipients.join(', ')}: ${fault}`);
      else sent++;
    }
  }
  say(`Sent ${sent} of ${messages}.`);
  if (sent < count) process.exitCode = 1;
}
