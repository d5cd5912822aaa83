import { join } from 'node:path';
import {
  DiagnosticSeverity,
  MessageType,
  Range,
  ShowMessageNotification,
  type Connection,
  type Diagnostic,
  type TextDocuments,
} from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { messageOf } from '../system/errors';
import { rangeOf, type Checked } from './checked';
import type { Checker } from './checker';
import { toDiagnostic } from './diagnostics';
import type { LiveProject } from './live-project';
import { lostGates } from './pipeline';
import type { Workspace } from './workspace';

const UNTRUSTED =
  'This workspace is not trusted, so Lineclear checks only the text of each file. Trust it to have receipts repeated, citations opened and gates compared with the base.';

/** Clients differ in how they escape a URI. */
const canonical = (uri: string): string => URI.parse(uri).toString();

/** Decides when diagnostics are worked out, and sends them. */
export class Publisher {
  private readonly timers = new Map<string, NodeJS.Timeout>();
  /** The files that the client has been sent diagnostics for, and that may need clearing. */
  private readonly shown = new Set<string>();
  /** By project, then by URI: what its pipeline has lost, as saved. */
  private readonly lost = new Map<LiveProject, { byFile: Map<string, Diagnostic[]> }>();
  private toldUntrusted = false;
  private stopped = false;

  constructor(
    private readonly connection: Connection,
    private readonly documents: TextDocuments<TextDocument>,
    private readonly workspace: Workspace,
    private readonly checker: Checker,
    private readonly manual: string,
  ) {}

  /** Drops what is known of a file, work under way included, and checks it once the typing pauses. */
  schedule(uri: string, delay = this.workspace.settings.debounceMs): void {
    this.checker.forget(uri);
    clearTimeout(this.timers.get(uri));
    this.timers.set(
      uri,
      setTimeout(() => void this.publish(uri), delay),
    );
  }

  /** Gives the number of diagnostics sent. */
  async publish(uri: string): Promise<number> {
    clearTimeout(this.timers.get(uri));
    this.timers.delete(uri);
    if (this.stopped) return 0;
    const document = this.documents.get(uri);
    const version = document?.version;
    const reading = document && this.checker.get(document);
    const own = await reading?.then((checked) => checked && this.diagnose(checked)).catch((error) => [failure(error)]);
    if (reading ? !this.checker.isCurrent(uri, reading) : this.documents.get(uri)) return 0;
    // An open agent file reports its own losses, from text that may be newer. Findings about the whole pipeline are shown on config.yml.
    const lost =
      own && !uri.endsWith('.yml')
        ? []
        : [...this.lost.values()].flatMap(({ byFile }) => byFile.get(canonical(uri)) ?? []);
    const diagnostics = [...(own ?? []), ...lost];
    if (own || lost.length > 0) this.shown.add(uri);
    else if (!this.shown.delete(uri)) return 0;
    await this.connection.sendDiagnostics({ uri, version, diagnostics });
    return diagnostics.length;
  }

  async publishPipeline(project: LiveProject): Promise<void> {
    const entry = { byFile: this.lost.get(project)?.byFile ?? new Map<string, Diagnostic[]>() };
    this.lost.set(project, entry);
    const byFile = new Map<string, Diagnostic[]>();
    try {
      for (const finding of await lostGates(await project.get())) {
        const uri = await this.workspace.uriOf(join(project.root, finding.file));
        const range = Range.create(finding.line - 1, finding.column - 1, finding.line, 0);
        byFile.set(uri, [...(byFile.get(uri) ?? []), toDiagnostic(finding, range, this.manual)]);
      }
    } catch (error) {
      this.connection.console.error(`The pipeline in ${project.root} could not be checked: ${messageOf(error)}`);
    }
    if (this.lost.get(project) !== entry) return;
    const affected = new Set([...entry.byFile.keys(), ...byFile.keys()]);
    entry.byFile = byFile;
    const open = new Map(this.documents.keys().map((uri) => [canonical(uri), uri]));
    for (const uri of affected) await this.publish(open.get(uri) ?? uri);
  }

  /** Starts over, after a change of folders or trust. */
  reset(): void {
    this.lost.clear();
    for (const uri of new Set([...this.shown, ...this.documents.keys()])) this.schedule(uri, 0);
  }

  /** Cancels the work under way, and starts no more. */
  stop(): void {
    this.stopped = true;
    for (const uri of this.documents.keys()) this.checker.forget(uri);
  }

  private async diagnose(checked: Checked): Promise<Diagnostic[]> {
    if (!this.workspace.settings.trusted && !this.toldUntrusted) {
      this.toldUntrusted = true;
      await this.connection.sendNotification(ShowMessageNotification.type, {
        type: MessageType.Info,
        message: UNTRUSTED,
      });
    }
    return (await checked.problems()).map((problem) =>
      toDiagnostic(problem, rangeOf(checked.document, problem.span), this.manual),
    );
  }
}

/** Silence would read as a clean file. */
function failure(error: unknown): Diagnostic {
  const message = `This file could not be checked: ${messageOf(error)}`;
  return { range: Range.create(0, 0, 1, 0), message, severity: DiagnosticSeverity.Error, source: 'lineclear' };
}
