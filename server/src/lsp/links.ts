import { join } from 'node:path';
import { Range, type DocumentLink, type Location } from 'vscode-languageserver';
import { citationsIn, type Citation } from '../lint/citations/find';
import { resolveCitation } from '../lint/citations/resolve';
import type { Block } from '../model/markdown';
import { overlaps, rangeOf, type Checked } from './checked';
import { referenceFolder } from './live-project';
import type { Workspace } from './workspace';

export function proseOf({ page }: Checked): readonly Block[] {
  return ['spec', 'plan', 'agent'].includes(page.kind) ? page.blocks : [];
}

export function citationAt(checked: Checked, offset: number): Citation | undefined {
  const here = { start: offset, end: offset };
  const blocks = proseOf(checked).filter(({ span }) => overlaps(span, here));
  return blocks.flatMap(citationsIn).find(({ span }) => overlaps(span, here));
}

/** Where a citation points, in the files on disk. */
export async function targetOf(
  citation: Citation,
  { context, project }: Checked,
  workspace: Workspace,
): Promise<Location | undefined> {
  const resolution = await resolveCitation(citation, context);
  if (!resolution.ok) return undefined;
  const { reference, path } = resolution;
  const folder = reference === undefined ? project.location.project : referenceFolder(project, reference);
  return {
    uri: await workspace.uriOf(join(folder, path)),
    range: Range.create(citation.from - 1, 0, citation.to - 1, 0),
  };
}

export async function citationLinks(checked: Checked, workspace: Workspace): Promise<DocumentLink[]> {
  const links = proseOf(checked)
    .flatMap(citationsIn)
    .map(async (citation) => {
      const target = await targetOf(citation, checked, workspace);
      return target
        ? [{ range: rangeOf(checked.document, citation.span), target: `${target.uri}#L${citation.from}` }]
        : [];
    });
  return (await Promise.all(links)).flat();
}
