import { basename } from 'node:path';
import { confirm } from '@clack/prompts';
import type { Audience } from '../../adapters/boards/backend';
import { Refused } from '../../adapters/hosting/errors';
import { noticeComment, noticeMail, MENTIONS_PER_COMMENT, type News } from '../../adapters/notices/draft';
import { mailer } from '../../adapters/notices/mail';
import { NotSent, NoticeLog, type Notice } from '../../adapters/notices/notice-log';
import { checkRelease, findOnBoard, openBoard, type BoardContext, type ReleaseOptions } from '../../app/board/open';
import { refuseInsideStage } from '../../app/run/find';
import { canAsk, indent, withoutControlCodes } from '../run/terminal';
import type { RequestStatus } from '../../model/board';
import type { Config } from '../../model/config';
import { UserError } from '../../system/errors';
import { shellWord } from '../../system/shell-word';
import { commandLine } from '../../system/command-names';
import { counted } from '../../view/prose';

const COMMAND = '`notify-requesters`';

type Options = ReleaseOptions & { send?: boolean; resendUnsure?: boolean; json?: boolean };

interface Draft {
  log: NoticeLog;
  notices: Notice[];
  byMail: boolean;
}

type Say = (text: string) => void;

function noticesFor(config: Config, audience: Audience, due: string[], news: News, say: Say): Notice[] {
  if ('addresses' in audience) {
    const { subject, text } = noticeMail(news);
    say(indent(`To each of these, in a message of their own: ${due.join(', ')}\nSubject: ${subject}\n\n${text}`, 2));
    return due.map((to) => ({ recipients: [to], send: () => mailer(config.notices).send(to, subject, text) }));
  }
  return Array.from({ length: Math.ceil(due.length / MENTIONS_PER_COMMENT) }, (_, index) => {
    const recipients = due.slice(index * MENTIONS_PER_COMMENT, (index + 1) * MENTIONS_PER_COMMENT);
    const text = noticeComment(news, recipients);
    say(indent(`As a comment on the issue:\n\n${text}\n`, 2));
    const send = (): Promise<void> =>
      audience
        .comment(text)
        .catch((error: Error) => Promise.reject(error instanceof Refused ? new NotSent(error.message) : error));
    return { recipients, send };
  });
}

/** Undefined where there is too little to tell, which it says. */
function newsOf(
  { config, project }: BoardContext,
  id: string,
  standing: RequestStatus,
  options: Options,
  say: Say,
): News | undefined {
  const { title, reason } = standing;
  const about = { product: config.notices.product ?? basename(project), title };
  if (standing.state === 'declined') {
    say(reason ? `${id}: ${title} (declined)` : `${id}: it was declined with no reason, so there is nothing to send.`);
    return reason ? { ...about, kind: 'declined', reason } : undefined;
  }
  const {
    release: version = standing.version,
    docs = standing.docs ?? config.notices.docs_url?.replaceAll('{id}', id),
  } = options;
  if (version === undefined) {
    say(`${id}: name the version that has it: ${commandLine('notify-requesters', shellWord(id), '--release VERSION')}`);
    process.exitCode = 2;
    return undefined;
  }
  say(`${id}: ${title}${docs ? '' : ' (with no docs link, which --docs would give)'}`);
  return { ...about, kind: 'released', version, docs };
}

const isClosed = ({ state }: RequestStatus): boolean => state === 'done' || state === 'declined';

/** Shows a request's draft. */
async function draft(
  context: BoardContext,
  id: string,
  standing: RequestStatus,
  options: Options,
  say: Say,
): Promise<Draft[]> {
  const { config } = context;
  const humanActions = context.humanActions(COMMAND);
  const [audience, log] = await Promise.all([
    humanActions.audience(id),
    NoticeLog.read(humanActions.ledger, id, standing.state === 'declined'),
  ]);
  const everyone = 'addresses' in audience ? audience.addresses : audience.logins;
  const having = (status: string): string[] => everyone.filter((each) => log.statusOf(each) === status);
  const unsure = having('unsure');
  const due = [...having('due'), ...(options.resendUnsure ? unsure : [])];
  if (unsure.length > 0 && !options.resendUnsure)
    say(`${id}: sending to ${unsure.join(', ')} was cut short, and may have worked. --resend-unsure sends it again.`);
  if (due.length === 0) return [];

  const news = newsOf(context, id, standing, options, say);
  if (!news) return [];
  return [{ log, notices: noticesFor(config, audience, due, news, say), byMail: 'addresses' in audience }];
}

export async function notifyRequesters(given: string | undefined, options: Options): Promise<void> {
  refuseInsideStage(COMMAND);
  checkRelease(options);
  if (given === undefined && (options.release ?? options.docs) !== undefined)
    throw new UserError('--release and --docs are for one request. Name it.');
  const context = await openBoard();
  const named = given === undefined ? undefined : await findOnBoard(context, given);
  if (named && !isClosed(named[1]))
    throw new UserError(
      `"${named[0]}" is ${named[1].state}. Its requesters are told once a person has marked it done, or declined it.`,
    );

  const shown: string[] = [];
  const say: Say = (text) =>
    void (options.json ? shown.push(withoutControlCodes(text)) : console.log(withoutControlCodes(text)));
  const drafts: Draft[] = [];
  for (const [id, standing] of named ? [named] : await context.board.statuses())
    if (isClosed(standing)) drafts.push(...(await draft(context, id, standing, options, say)));
  const count = drafts.flatMap(({ notices }) => notices).length;
  if (options.json) return console.log(JSON.stringify({ messages: count, drafts: shown.join('\n') }, null, 2));
  if (count === 0) return process.exitCode ? undefined : say('There is nobody left to tell.');

  const messages = counted(count, 'message');
  const ask = (): Promise<unknown> => confirm({ message: `Send ${messages}?`, initialValue: false });
  if (!options.send && !(canAsk() && (await ask()) === true))
    return say(`Nothing was sent. To send ${messages}, add --send.`);

  if (drafts.some(({ byMail }) => byMail)) await mailer(context.config.notices).verify();
  let sent = 0;
  for (const { log, notices } of drafts) {
    for (const notice of notices) {
      const fault = await log.sendOnce(notice);
      if (fault) say(`${notice.recipients.join(', ')}: ${fault}`);
      else sent++;
    }
  }
  say(`Sent ${sent} of ${messages}.`);
  if (sent < count) process.exitCode = 1;
}
