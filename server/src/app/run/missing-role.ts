import { UserError } from '../../system/errors';

/** The agent files lack a whole role. */
export class MissingRole extends UserError {}
