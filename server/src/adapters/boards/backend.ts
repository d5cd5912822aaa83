import { basename, join } from 'node:path';
import type { MoveDetails, ListedRequest } from '../../model/board';
import type { BoardState } from '../../record/board';
import { runsFolder, stateFolder } from '../../record/home';
import { refuseNewerJson } from '../../model/newer';
import { FORMATS } from '../../record/formats';

// A board is a source, which holds what customers wrote, and a ledger, which holds what became of it.

export interface RequestSource {
  /** For messages: `.lineclear/requests/`, or a URL. */
  readonly name: string;
  /** The board's own spelling of an id that a person typed. Undefined when it can be none of this board's. */
  idOf(given: string): string | undefined;
  /** Every request that is not closed. Unless `fresh`, votes may be an hour old. */
  list(fresh: boolean): Promise<ListedRequest[]>;
  /** One request, with its whole thread as its body. */
  read(id: string): Promise<ListedRequest | undefined>;
  /** Shows a state where people browse the board. */
  show?(id: string, from: BoardState, to: BoardState): Promise<void>;
  /** Who asked or voted. Only a person's commands call this. */
  audience(id: string): Promise<Audience>;
}

export type Audience = { addresses: string[] } | { logins: string[]; comment(text: string): Promise<void> };

export type Collection = 'requests' | 'triage' | 'notices';
export interface LedgerEntry {
  step: number;
}

/** Numbered entries under a key. No entry is ever changed or removed. */
export interface Ledger {
  /** The last entry of each key, or of the one that is given. */
  read(collection: Collection, key?: string): Promise<Map<string, LedgerEntry>>;
  /** Atomic. False when that step of the key has been written already. */
  append(collection: Collection, key: string, entry: LedgerEntry): Promise<boolean>;
  /** For a ledger that can find and claim the first of the queue in one transaction. */
  claim?(details: MoveDetails): Promise<string | undefined>;
}

export interface BoardBackend {
  source: RequestSource;
  ledger: Ledger;
}

/** What this machine keeps of a project's board. It is outside the repository, which a run must leave as it was. */
export function boardFolder(project: string): string {
  return join(stateFolder(), 'boards', basename(runsFolder(project)));
}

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
