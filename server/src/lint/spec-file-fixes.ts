import { isMap, isScalar, isSeq, parseDocument } from 'yaml';
import type { Policy } from '../model/policy';
import type { ListedFile } from '../model/spec';
import type { Edit, Fix, Page } from './rule';

/** Takes the file out of its list and, given `to`, puts it in that one. Comments and other keys stay. */
function relist({ front, text }: Page, file: ListedFile, to?: Pick<ListedFile, 'how' | 'path'>): Edit[] {
  const start = text.indexOf(front.source.trimEnd(), front.start + 3);
  const source = front.source.trimEnd();
  const document = parseDocument(source, { schema: 'failsafe' });
  const files = document.get('files', true);
  const from = isMap(files) && files.get(file.how, true);
  if (document.errors.length > 0 || !isMap(files) || !isSeq(from)) return [];
  from.items = from.items.filter((item) => !isScalar(item) || (item.range?.[0] ?? 0) + start !== file.span.start);
  if (from.items.length === 0) from.flow = true;
  if (to) {
    const list = files.get(to.how, true);
    if (isSeq(list)) list.add(to.path);
    else if (isScalar(list) && list.value) return [];
    else files.set(to.how, document.createNode([to.path], { flow: true }));
  }
  const written = document.toString({ lineWidth: 0, flowCollectionPadding: false }).trimEnd();
  return [
    {
      span: { start, end: start + source.length },
      text: text.includes('\r\n') ? written.replace(/\r?\n/g, '\r\n') : written,
    },
  ];
}

/** `onDisk` is the project's file of that path, in whatever letter case. No fix opens a file that the config closes. */
export function fixesFor(file: ListedFile, onDisk: string | undefined, page: Page, policy: Policy): Fix[] {
  const { how, path } = file;
  const ways = onDisk === undefined ? (['new'] as const) : (['register', 'edit'] as const);
  const target = onDisk ?? path;
  const moves = ways.filter((way) => (way !== how || target !== path) && !policy.refusal(target, way));
  return [
    ...moves.map((way) => ({
      title: `List ${target} under \`${way}\``,
      edits: () => relist(page, file, { how: way, path: target }),
    })),
    { title: `Take ${path} out of the spec's files`, edits: () => relist(page, file) },
  ];
}
