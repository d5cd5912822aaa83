import { stripVTControlCharacters } from 'node:util';
import { window, type Disposable, type OutputChannel } from 'vscode';
import { RECORD_FILES, readTail } from '../../../server/src/record/files';
import type { Runs } from '../runs';

const MAX_BYTES = 500_000;

/** Streams one run's activity into an output channel, which scrolls by itself. */
export class Activity implements Disposable {
  private channel?: OutputChannel;
  private record?: string;
  private shown = '';
  private readonly listener: Disposable;

  constructor(runs: Runs) {
    this.listener = runs.onDidChange(
      ({ changed }) => changed.some(({ after }) => after.record === this.record) && this.read(),
    );
  }

  async follow(record: string): Promise<void> {
    this.channel ??= window.createOutputChannel('Lineclear Activity');
    this.record = record;
    await this.read();
    this.channel.show(true);
  }

  dispose(): void {
    this.listener.dispose();
    this.channel?.dispose();
  }

  private async read(): Promise<void> {
    const { record = '', channel } = this;
    const tail = await readTail(record, RECORD_FILES.activity, MAX_BYTES).catch(() => undefined);
    if (record !== this.record) return;
    const text = tail ? stripVTControlCharacters(tail.text) : 'No agent has reported a step yet.';
    if (text.startsWith(this.shown)) channel?.append(text.slice(this.shown.length));
    else channel?.replace(text);
    this.shown = text;
  }
}
