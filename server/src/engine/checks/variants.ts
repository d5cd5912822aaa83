import { covering, policyOf } from '../../model/policy';
import type { Change, Entry } from '../../repo/changes';
import { readText } from '../../repo/tree';
import { isProse, isTest } from '../additive/languages';
import { linesOnlyIn } from '../additive/lines';
import { isRequestFile } from '../additive/own-files';
import type { Subject } from '../gate';
import type { Overlay } from '../ports';
import { hollowed } from './hollow';

/** Overlays on the head that take the feature away, each in its own manner. */
export interface Variants {
  /** `register` files as at the base. */
  unplugged: Overlay;
  /** New code commented out. */
  hollow: Overlay;
  /** The same files without that text. */
  blank: Overlay;
  /** New data and plain templates as at the base: they cannot be commented out and stay what they are. */
  withoutData: Overlay;
}

export async function variantsOf(subject: Subject): Promise<Variants> {
  const changes = subject.changes.filter(
    ({ path, after }) => after && !isRequestFile(subject, path) && !path.startsWith('../'),
  );
  const registers = changes.filter(registerTest(subject));
  const unplugged = new Map<string, Entry | undefined>();
  for (const { path, before } of registers) if (await plugsIn(subject, path)) unplugged.set(path, before);

  // A new test stays alive, so that a check which runs it fails for want of the code.
  const rest = changes.filter((change) => !registers.includes(change) && !isProse(change.path));
  const product = rest.filter(({ path }) => !isTest(path));
  const hollow = new Map<string, string>();
  const blank = new Map<string, string>();
  const withoutData = new Map<string, Entry | undefined>();
  for (const { path, before } of product.length > 0 ? product : rest) {
    const old = (before && (await readText(subject.base, path))) ?? '';
    const now = (await readText(subject.head, path)) ?? '';
    const added = before
      ? linesOnlyIn(now, old)
          .map(({ text }) => text)
          .join('\n')
      : now;
    const text = hollowed(path, old, added);
    if (text === undefined) withoutData.set(path, before);
    else {
      hollow.set(path, text);
      blank.set(path, hollowed(path, old, /^#!.*/.exec(added)?.[0] ?? '') ?? old);
    }
  }
  return { unplugged, hollow, blank, withoutData };
}

function registerTest({ config, request, waived }: Subject): (change: Change) => boolean {
  const policy = policyOf(config);
  const listed = covering(request?.spec.files.register ?? []);
  return ({ path, before }) =>
    before !== undefined &&
    (listed(path) ||
      (policy.registrations(path).length > 0 && policy.refusal(path, 'edit') !== undefined && !waived.includes(path)));
}

/** A count that went up, or a line in a test or a readme, is a registration that no feature depends on. */
async function plugsIn({ base, head }: Subject, path: string): Promise<boolean> {
  if (isTest(path) || isProse(path)) return false;
  const [old, now] = await Promise.all([readText(base, path), readText(head, path)]);
  return old?.replace(/\d+/g, '0') !== now?.replace(/\d+/g, '0');
}
