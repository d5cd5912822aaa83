import { createHash } from 'node:crypto';
import { z } from 'zod';
import { messageOf, UserError } from '../../model/errors';
import type { Ledger } from '../boards/parts';

/** The message surely reached nobody, so it may be sent again. */
export class NotSent extends Error {}

/** One message. Its recipients are one address, or the logins that one comment names. */
export interface Notice {
  recipients: string[];
  send(): Promise<void>;
}

const toldSchema = z.object({ step: z.number(), told: z.array(z.string()), unsure: z.array(z.string()) });

/**
 * Who has had a request's notice, kept on its board as hashes. A recipient is written down as unsure before the
 * message goes, so that neither a crash nor a second sender can send it twice.
 */
export class Told {
  private constructor(
    private readonly ledger: Ledger,
    private readonly id: string,
    private page: z.infer<typeof toldSchema>,
  ) {}

  static async read(ledger: Ledger, id: string): Promise<Told> {
    const page = (await ledger.read('notices', id)).get(id) ?? { step: 0, told: [], unsure: [] };
    return new Told(ledger, id, toldSchema.parse(page));
  }

  #mark(recipient: string): string {
    return createHash('sha256').update(`${this.id} ${recipient.toLowerCase()}`).digest('base64url').slice(0, 12);
  }

  statusOf(recipient: string): 'told' | 'unsure' | 'due' {
    const mark = this.#mark(recipient);
    return this.page.told.includes(mark) ? 'told' : this.page.unsure.includes(mark) ? 'unsure' : 'due';
  }

  async #write(recipients: string[], as: 'told' | 'unsure' | 'due'): Promise<void> {
    const marks = recipients.map((recipient) => this.#mark(recipient));
    const next = (list: 'told' | 'unsure'): string[] => [
      ...this.page[list].filter((mark) => !marks.includes(mark)),
      ...(as === list ? marks : []),
    ];
    const page = { step: this.page.step + 1, told: next('told'), unsure: next('unsure') };
    if (!(await this.ledger.append('notices', this.id, page)))
      throw new UserError(`Somebody else is sending the notices of "${this.id}". Look again when they have finished.`);
    this.page = page;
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
