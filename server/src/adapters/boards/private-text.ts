import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { RequestStatus } from '../../model/board';
import type { Triage } from '../../record/board';
import type { Collection, LedgerEntry, Ledger } from './backend';

const WITHHELD = 'The reason is kept on the machine that wrote it, since this repository is public.';

/** The entry, without anything that a customer wrote or an agent said of it. */
function withoutText(collection: Collection, key: string, entry: LedgerEntry): LedgerEntry {
  const titleOf = (id: string): string => `Request ${id}`;
  if (collection === 'requests') {
    const standing = entry as RequestStatus;
    // A decline's reason is sent to requesters, so nothing stands in for it.
    const kept = standing.state === 'declined' ? undefined : standing.reason;
    const reason = standing.state === 'blocked' ? WITHHELD : kept;
    return { ...standing, title: titleOf(key), url: undefined, reason } as RequestStatus;
  }
  if (collection === 'triage') {
    const triage = entry as Triage & LedgerEntry;
    const shortlist = triage.shortlist.map((ranked) => ({ ...ranked, title: titleOf(ranked.id), reasons: [] }));
    const attention = triage.attention.map(({ id }) => ({ id, title: titleOf(id), reason: WITHHELD }));
    return { ...triage, shortlist, attention } as Triage & LedgerEntry;
  }
  return entry;
}

/**
 * For a ledger that more people may read than may read the requests. While `isExposed` says so, the shared ledger gets
 * ids, states and ranks alone. Each whole entry is kept in `folder`, and is shown on this machine while it is the last.
 */
export function withPrivateText(ledger: Ledger, folder: string, isExposed: () => Promise<boolean>): Ledger {
  const fileOf = (collection: Collection, key: string, { step }: LedgerEntry): string =>
    join(folder, collection, `${key}.${step}.json`);
  let exposed: Promise<boolean> | undefined;
  return {
    async read(collection, only) {
      const entries = await ledger.read(collection, only);
      for (const [key, entry] of entries) {
        const whole = await readFile(fileOf(collection, key, entry), 'utf8')
          .then((text) => JSON.parse(text) as LedgerEntry)
          .catch(() => undefined);
        // A file that is left from a ledger that was deleted describes another entry.
        if (whole && JSON.stringify(withoutText(collection, key, whole)) === JSON.stringify(entry))
          entries.set(key, whole);
      }
      return entries;
    },
    async append(collection, key, entry) {
      if (!(await (exposed ??= isExposed()))) return ledger.append(collection, key, entry);
      if (!(await ledger.append(collection, key, withoutText(collection, key, entry)))) return false;
      const file = fileOf(collection, key, entry);
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, JSON.stringify(entry));
      return true;
    },
  };
}
