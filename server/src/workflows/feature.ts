import { fix } from './fix';
import { STAGE } from './stages';
import type { Workflow } from './workflow';

/** From a request to a reviewed branch. */
export const feature: Workflow = {
  stages: [
    STAGE.preflight,
    STAGE.scope,
    STAGE.implement,
    STAGE.verify,
    STAGE.document,
    STAGE.prove,
    STAGE.review,
    STAGE.publish,
  ],
  kinds: { fix },
};
