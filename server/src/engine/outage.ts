import { UserError } from '../system/errors';

/** A service cannot be used just now. A run waits, and loses nothing; any other command exits with 2. */
export class Outage extends UserError {}
