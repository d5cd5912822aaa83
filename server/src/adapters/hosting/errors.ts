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

/** For `.catch()`: these refusals are answers, and give `undefined`. */
export function ignoreStatuses(...statuses: number[]): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof Refused && statuses.includes(error.status)) return undefined;
    throw error;
  };
}
