import type { Activity } from '../documents/activity';
import type { RecordDocuments } from '../documents/record';
import type { RunPanel } from '../panel/panel';
import type { CommandLine } from '../program';
import type { Runs } from '../runs';
import type { Attention } from '../sidebar/attention';
import type { Requests } from '../sidebar/requests';

/** What a command may use. */
export interface Services {
  program: CommandLine;
  runs: Runs;
  requests: Requests;
  attention: Attention;
  panel: RunPanel;
  documents: RecordDocuments;
  activity: Activity;
}

/** A command's handler. `from` is the row, file or record that it was started on, and undefined from the palette. */
export type Command = (services: Services, from?: unknown, more?: unknown) => unknown;
