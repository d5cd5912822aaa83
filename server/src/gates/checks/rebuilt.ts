import type { Subject } from '../../engine/gate';
import { SetupFailed, type Overlay } from '../../engine/ports';
import { headFiles, type VariantSetup } from './runner';

/** A variant with nothing in it that was compiled or generated from the head's code. */
export async function rebuildVariant(
  subject: Subject,
  variant: VariantSetup['variant'],
  overlay: Overlay,
): Promise<VariantSetup> {
  const { store, checkouts, head, base, config } = subject;
  try {
    const commit = await store.amend(head.commit, overlay, `The ${variant} variant`);
    return { variant, checkout: await checkouts.open('variant', commit), build: config.build };
  } catch (error) {
    if (!(error instanceof SetupFailed)) throw error;
    // Code that does not compile gives no feature, but a check that reads the source would not notice.
    // So the variant's source goes over what `setup` made of the base, where only such a check can pass.
    const source = new Map([...headFiles(subject, (path) => !path.startsWith('../')), ...overlay]);
    return { variant, checkout: await checkouts.open('base', base.commit), overlay: source };
  }
}
