import { withConfirmedReceipts } from '../../lint/claims/unbacked';
import { openPage } from '../../lint/page';
import { readDirective } from '../answers/directive';
import { opensFrontMatter, documentIn } from '../answers/document';
import { requestOf } from '../run';
import { NO_ANSWER, type ReadTurn } from './stage';
import { stamp } from '../stamp';
import { treeOf } from '../subject';
import { checksFolder, specPath } from '../../model/layout';
import { parseSpec } from '../../model/spec';

export const readScopeTurn: ReadTurn = async (run, text) => {
  if (text === '') return { answer: NO_ANSWER };
  // A spec may well quote a line such as "BLOCKED: …", so that word counts only above it.
  const lines = text.split('\n');
  const start = lines.findIndex((_, index) => opensFrontMatter(lines, index));
  const above = start < 0 ? text : lines.slice(0, start).join('\n');
  const directive = readDirective(text, ['escalate']) ?? readDirective(above, ['blocked']);
  if (directive) return { answer: directive };

  const request = requestOf(run);
  const written = documentIn(text, opensFrontMatter);
  // An approval holds for the whole run, so a spec that is written again keeps it.
  const approved = run.state.approved && parseSpec(written).spec?.isEdit ? run.state.approved : undefined;
  const stamped = stamp(written, { request, base: run.base.commit, approved });
  const context = { config: run.config, code: run.base, references: run.ports.references, signal: run.signal };
  const spec = await withConfirmedReceipts(openPage(specPath(request), stamped, 'spec'), context);
  // Checks that were written for an earlier spec prove nothing about this one.
  const checks = (await treeOf(run.ports, run.state.work).list()).filter((path) =>
    path.startsWith(checksFolder(request)),
  );
  const dropped = checks.map((path): [string, undefined] => [path, undefined]);
  return { answer: { kind: 'work' }, files: [...dropped, [specPath(request), spec]] };
};
