import { checksFolder, draftPath, specPath } from '../../model/layout';
import type { Subject } from '../gate';

/** Whether a path is this request's spec, one of its checks, or its draft page. */
export function isRequestFile({ request, config }: Subject, path: string): boolean {
  if (!request) return false;
  return (
    path === specPath(request.id) || path.startsWith(checksFolder(request.id)) || path === draftPath(config, request.id)
  );
}
