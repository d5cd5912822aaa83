import * as z from 'zod';
import { readOptional } from '../../adapters/exec/home';
import { parseJsonWith } from '../../adapters/runtimes/state';
import type { Capture } from '../../engine/ports';

const noteSchema = z.object({ kind: z.string(), text: z.string(), data: z.unknown() });
/** One thing that the twin's PHP harness saw during a command, such as a warning or a mail. */
export type HarnessNote = z.output<typeof noteSchema>;

/** How many notes of each kind are shown, in this order. The gravest come last, since people read the end of a capture. */
const SHOWN = { warning: 3, dialog: 2, http: 4, mail: 3, path: 3, 'by-hand': 3, fault: 3 };

/** What the harness noted in a round. An early exit is a fault to report only where the exit code hides it. */
export const readNotes = (file: string, exit: number | undefined): HarnessNote[] =>
  readOptional(file)
    .split('\n')
    .flatMap((line) => parseJsonWith(line, noteSchema) ?? [])
    .map((note) => (note.kind === 'exit' && exit === 0 ? { ...note, kind: 'fault' } : note));

export const textsOf = (notes: HarnessNote[], kind: string): string[] => [
  ...new Set(notes.filter((note) => note.kind === kind).map(({ text }) => text.replace(/\s+/g, ' '))),
];

export function shortcutsIn(notes: HarnessNote[]): Capture['shortcuts'] {
  const namesOf = (kind: string): Set<string> =>
    new Set(notes.flatMap((note) => (note.kind === kind ? [note.data].flat().map(String) : [])));
  const [reached, used] = [namesOf('reached'), namesOf('used')];
  return {
    built: [...namesOf('built')].filter((name) => !reached.has(name)),
    supplied: [...namesOf('supplied')].filter((name) => !used.has(name)),
  };
}

/** The lines to add to a round's capture. */
export function describeNotes(notes: HarnessNote[]): string[] {
  // Only the first path to each listener is shown.
  const firsts = notes.filter(
    ({ kind, data }, at) => kind !== 'path' || notes.findIndex((other) => other.data === data) === at,
  );
  const lines = Object.entries(SHOWN).flatMap(([kind, most]) => {
    const texts = textsOf(firsts, kind);
    return texts.length > most + 1 ? [...texts.slice(0, most), `…and ${texts.length - most} more like that.`] : texts;
  });
  // A check that calls a listener as a plain function would pass with that listener on the wrong hook.
  const unheard = textsOf(notes, 'path').length > 0 ? [] : textsOf(notes, 'listener').slice(0, SHOWN.path);
  return unheard.length > 0 ? [`Path: none. The host called no new listener: ${unheard.join(', ')}`, ...lines] : lines;
}
