import { refuseNewerJson } from '../../model/newer';
import { FORMATS } from '../../record/formats';
import type { Ledger } from './backend';

/** Refuses entries of a newer format. A move copies the last entry, and would drop the fields that it does not know. */
export function withFormatCheck(ledger: Ledger): Ledger {
  return {
    ...ledger,
    async read(collection, key) {
      const entries = await ledger.read(collection, key);
      for (const [each, entry] of entries)
        refuseNewerJson(
          'board',
          entry,
          collection === 'triage' ? "The board's shortlist" : `The board's entry for "${each}"`,
        );
      return entries;
    },
    append: (collection, key, entry) => ledger.append(collection, key, Object.assign({ format: FORMATS.board }, entry)),
  };
}
