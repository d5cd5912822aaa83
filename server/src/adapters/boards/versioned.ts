import { refuseNewerJson } from '../../model/newer';
import { FORMATS } from '../../record/formats';
import type { Ledger } from './parts';

/** Several releases may share a board. A move copies the last page, and would drop from a newer one what we do not know. */
export function versioned(ledger: Ledger): Ledger {
  return {
    ...ledger,
    async read(book, key) {
      const pages = await ledger.read(book, key);
      for (const [each, page] of pages)
        refuseNewerJson('board', page, book === 'triage' ? "The board's shortlist" : `The board's entry for "${each}"`);
      return pages;
    },
    append: (book, key, page) => ledger.append(book, key, Object.assign({ format: FORMATS.board }, page)),
  };
}
