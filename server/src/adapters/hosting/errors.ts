import { UserError } from '../../system/errors';

/** The service understood the request, and refused it. GraphQL refuses with the status 200. */
export class Refused extends UserError {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** For `.catch()`: gives `undefined` for these statuses, such as 404 for "there is none", and throws any other error. */
export function ignoreStatuses(...statuses: number[]): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof Refused && statuses.includes(error.status)) return undefined;
    throw error;
  };
}
