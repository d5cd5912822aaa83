import { createHash } from 'node:crypto';
import * as z from 'zod';
import { messageOf, UserError } from '../../system/errors';
import type { Ledger } from '../boards/backend';

/** The message surely reached nobody, so it may be sent again. */
export class NotSent extends Error {}

/** One message. Its recipients are one address, or the logins that one comment names. */
export interface Notice {
  recipients: string[];
  send(): Promise<void>;
}

const logSchema = z.object({ step: z.number(), told: z.array(z.string()), unsure: z.array(z.string()) });

/**
 * Who has had a request's notice, kept on its board as hashes. A recipient is written down as unsure before the
 * message goes, so that neither a crash nor a second sender can send it twice.
 */
export class NoticeLog {
  private constructor(
    private readonly ledger: Ledger,
    private readonly id: string,
    private readonly subject: string,
    private entry: z.infer<typeof logSchema>,
  ) {}

  /** Those who were told of a decline are still to be told, should the request be built after all. */
  static async read(ledger: Ledger, id: string, isDecline = false): Promise<NoticeLog> {
    const entry = (await ledger.read('notices', id)).get(id) ?? { step: 0, told: [], unsure: [] };
    return new NoticeLog(ledger, id, isDecline ? `${id} declined` : id, logSchema.parse(entry));
  }

  #hash(recipient: string): string {
    return createHash('sha256').update(`${this.subject} ${recipient.toLowerCase()}`).digest('base64url').slice(0, 12);
  }

  statusOf(recipient: string): 'told' | 'unsure' | 'due' {
    const hash = this.#hash(recipient);
    return this.entry.told.includes(hash) ? 'told' : this.entry.unsure.includes(hash) ? 'unsure' : 'due';
  }

  async #write(recipients: string[], as: 'told' | 'unsure' | 'due'): Promise<void> {
    const hashes = recipients.map((recipient) => this.#hash(recipient));
    const next = (list: 'told' | 'unsure'): string[] => [
      ...this.entry[list].filter((hash) => !hashes.includes(hash)),
      ...(as === list ? hashes : []),
    ];
    const entry = { step: this.entry.step + 1, told: next('told'), unsure: next('unsure') };
    if (!(await this.ledger.append('notices', this.id, entry)))
      throw new UserError(`Somebody else is sending the notices of "${this.id}". Look again when they have finished.`);
    this.entry = entry;
  }

  /** Gives what went wrong, if anything did. */
  async sendOnce(notice: Notice): Promise<string | undefined> {
    const { recipients } = notice;
    await this.#write(recipients, 'unsure');
    try {
      await notice.send();
    } catch (error) {
      if (!(error instanceof NotSent)) return `It may not have arrived: ${messageOf(error)}`;
      await this.#write(recipients, 'due');
      return `It was not sent: ${error.message}`;
    }
    await this.#write(recipients, 'told');
    return undefined;
  }
}
