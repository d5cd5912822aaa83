import { createTransport } from 'nodemailer';
import type { Config } from '../../model/config';
import { messageOf, UserError } from '../../system/errors';
import { NotSent } from './notice-log';

export interface Mailer {
  /** Signs in, and sends nothing. */
  verify(): Promise<void>;
  send(to: string, subject: string, text: string): Promise<void>;
}

export function mailer({ smtp, user, from }: Config['notices']): Mailer {
  if (!smtp || !from) throw new UserError('To send mail, set `notices.smtp` and `notices.from` in the config.');
  const pass = process.env.LINECLEAR_SMTP_PASSWORD;
  if (user && !pass) throw new UserError(`Set LINECLEAR_SMTP_PASSWORD to the password of ${user} at ${smtp}.`);
  const { protocol, hostname, port } = new URL(smtp);
  const [secure, host] = [protocol === 'smtps:', hostname.replace(/^\[|\]$/g, '')];
  const isLocal = /^(localhost|127(\.\d+){3}|::1)$/.test(host);
  const transport = createTransport({
    host,
    port: Number(port) || (secure ? 465 : 587),
    secure,
    // Neither a password nor a customer's address leaves this machine in the clear.
    requireTLS: !isLocal,
    ignoreTLS: isLocal,
    auth: user ? { user, pass } : undefined,
    connectionTimeout: 30_000,
  });
  const verify = async (): Promise<void> => {
    await transport.verify().catch((error: unknown) => {
      throw new UserError(`${smtp} cannot be used: ${messageOf(error)}`);
    });
  };
  return {
    verify,
    async send(to, subject, text) {
      const message = { from, to: { name: '', address: to }, subject, text };
      await transport.sendMail(message).catch((error: Error & { responseCode?: number; syscall?: string }) => {
        // After a refusal or a failed connection, nothing was sent. A connection that drops may have sent the message.
        const isSure = error.responseCode !== undefined || /^(connect|getaddrinfo)$/.test(error.syscall ?? '');
        throw isSure ? new NotSent(error.message) : error;
      });
    },
  };
}
