import { isUtf8 } from 'node:buffer';
import { isTest, languageOf } from '../../languages';
import { pathMatcher, policyOf } from '../../model/policy';
import type { Change, GitEntry } from '../../repo/changes';
import { readText } from '../../repo/tree';
import { decodeSource, encodingOf, rewriteLike } from '../../system/read-text';
import { lineDiff } from '../line-diff';
import { isRequestFile } from '../request-files';
import type { Subject } from '../../engine/gate';
import type { Overlay } from '../../engine/ports';

/** Prose about the product, which the product does not load: `readme.txt` or `docs/a.md`. */
export const PROSE = /(^|\/)(readme|changelog|changes|history|news)(\.(md|txt|rst))?$|^docs?\/.*\.(md|mdx|txt|rst)$/i;

/** Overlays on the head that take the feature away, each in its own manner. */
export interface Variants {
  /** `register` files as at the base. In an edit that has any, so is the old code that it edits. */
  unplugged: Overlay;
  /** The same, but with the text of each registration kept as a comment. */
  registrationCommented: Overlay;
  /** New code commented out. */
  hollow: Overlay;
  /** The same files without that text. */
  codeRemoved: Overlay;
  /** New data and plain templates as at the base: they cannot be commented out and stay what they are. */
  withoutData: Overlay;
}

export async function variantsOf(subject: Subject): Promise<Variants> {
  const changes = subject.changes.filter(
    ({ path, after }) => after && !isRequestFile(subject, path) && !path.startsWith('../'),
  );
  const registers = changes.filter(registrationMatcher(subject));
  const unplugged = new Map<string, GitEntry | undefined>();
  const registrationCommented = new Map<string, Buffer>();
  for (const change of registers) {
    const { path, before } = change;
    if (!(await plugsIn(subject, path))) continue;
    unplugged.set(path, before);
    const { old, added, encode } = await oldAndAdded(subject, change);
    const text = commentedOut(path, old, added);
    if (text !== undefined) registrationCommented.set(path, encode(text));
  }

  // A new test stays alive, so that a check which runs it fails for want of the code.
  const rest = changes.filter((change) => !registers.includes(change) && !PROSE.test(change.path));
  const product: Change[] = [];
  for (const change of rest) if (!isTest(change.path, await readText(subject.head, change.path))) product.push(change);
  // An item may rest on the edit alone, and need no registration.
  if (unplugged.size > 0 && subject.request?.spec.isEdit)
    for (const { path, before } of product) if (before) unplugged.set(path, before);
  const hollow = new Map<string, Buffer>();
  const codeRemoved = new Map<string, Buffer>();
  const withoutData = new Map<string, GitEntry | undefined>();
  for (const change of product.length > 0 ? product : rest) {
    const { path, before } = change;
    const { old, added, encode } = await oldAndAdded(subject, change);
    const text = languageOf(path).holds === 'data' ? undefined : commentedOut(path, old, added);
    if (text === undefined) withoutData.set(path, before);
    else {
      hollow.set(path, encode(text));
      codeRemoved.set(path, encode(commentedOut(path, old, /^#!.*/.exec(added)?.[0] ?? '') ?? old));
    }
  }
  return { unplugged, registrationCommented, hollow, codeRemoved, withoutData };
}

/** `kept`, then `code` in a form that does nothing. Undefined for a format that has no comments. */
function commentedOut(path: string, kept: string, code: string): string | undefined {
  const comment = languageOf(path, kept || code).commentOut?.(code, kept);
  const start = kept || (/^#!.*/.exec(code)?.[0] ?? '');
  return comment && `${start}${start === '' || start.endsWith('\n') ? '' : '\n'}${comment}`;
}

/** A file's old text and its added lines. `encode` gives text the file's own encoding, so no old byte changes. */
async function oldAndAdded(
  { base, head }: Subject,
  { path, before }: Change,
): Promise<{ old: string; added: string; encode: (text: string) => Buffer }> {
  const [was = Buffer.alloc(0), is = Buffer.alloc(0)] = await Promise.all([before && base.read(path), head.read(path)]);
  // As Latin-1, the bytes of any older encoding come back as they were.
  const isUnicode = [was, is].every((bytes) => isUtf8(bytes) || encodingOf(bytes) !== 'utf-8');
  const decode = (bytes: Buffer): string => (isUnicode ? decodeSource(bytes) : bytes.toString('latin1'));
  const encode = (text: string): Buffer => (isUnicode ? rewriteLike(is, text) : Buffer.from(text, 'latin1'));
  const [old, now] = [decode(was), decode(is)];
  if (!before) return { old, added: now, encode };
  const added = lineDiff(old, now).added.map(({ text }) => text);
  return { old, added: added.join('\n'), encode };
}

function registrationMatcher({ config, request, waived, approved }: Subject): (change: Change) => boolean {
  const policy = policyOf(config, approved);
  const listed = pathMatcher(request?.spec.files.register ?? []);
  return ({ path, before }) =>
    before !== undefined &&
    (listed(path) ||
      (policy.registrations(path).length > 0 && policy.refusal(path, 'edit') !== undefined && !waived.includes(path)));
}

/** A count that went up, or a line in a test or a readme, is a registration that no feature depends on. */
async function plugsIn({ base, head }: Subject, path: string): Promise<boolean> {
  const [old, now] = await Promise.all([readText(base, path), readText(head, path)]);
  if (isTest(path, old) || PROSE.test(path)) return false;
  return old?.replace(/\d+/g, '0') !== now?.replace(/\d+/g, '0');
}
