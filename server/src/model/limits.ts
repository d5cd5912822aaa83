import { UserError } from '../system/errors';
import type { Flaw } from './span';

/** In characters. A longer file is not checked. */
export const MAX_FILE_LENGTH = 1_000_000;
export const TOO_LONG = `This file has more than ${MAX_FILE_LENGTH} characters, so it was not checked. Split it.`;

/** A file that is past a stated limit, and so is not read. */
export class LimitError extends UserError {
  readonly flaw: Flaw;

  constructor(message: string, offset = 0) {
    super(message);
    this.flaw = { span: { start: offset, end: offset }, message };
  }
}
