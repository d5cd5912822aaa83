/** Something that the user can put right. The command line prints the message alone, and exits with 2. */
export class UserError extends Error {}
