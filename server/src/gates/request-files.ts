import { checksFolder, draftPath, isScreenshotOf, specPath } from '../model/layout';
import type { Subject } from '../engine/gate';

/** Whether a path is this request's spec, one of its checks, or its draft page with its screenshots. */
export function isRequestFile({ request, config }: Subject, path: string): boolean {
  if (!request) return false;
  if (isScreenshotOf(draftPath(config, request.id) ?? '', path)) return true;
  return (
    path === specPath(request.id) || path.startsWith(checksFolder(request.id)) || path === draftPath(config, request.id)
  );
}
