import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { readSource } from '../lint/discover';
import { encodingFinding } from '../lint/format/encoding';
import { lintPage, type RuleProblem } from '../lint/lint';
import { isMarkdown, kindOf, openPage } from '../lint/page';
import type { CheckedStatement, Page, PageKind } from '../lint/rule';
import type { Checked } from './checked';
import { slashed, type Workspace } from './workspace';

/** Reads each version of an open file once, for whichever feature asks first, and cancels it when it is stale. */
export class Checker {
  /** Markdown that a person asked to have checked. */
  readonly named = new Set<string>();
  private readonly current = new Map<string, { checked: Promise<Checked | undefined>; stale: AbortController }>();

  constructor(private readonly workspace: Workspace) {}

  /** Undefined for a file that is none of ours. */
  get(live: TextDocument): Promise<Checked | undefined> {
    let entry = this.current.get(live.uri);
    if (!entry) {
      const stale = new AbortController();
      const document = TextDocument.create(live.uri, live.languageId, live.version, live.getText());
      this.current.set(live.uri, (entry = { stale, checked: this.read(document, stale.signal) }));
    }
    return entry.checked;
  }

  isCurrent(uri: string, checked: Promise<unknown>): boolean {
    return this.current.get(uri)?.checked === checked;
  }

  forget(uri: string): void {
    this.current.get(uri)?.stale.abort();
    this.current.delete(uri);
  }

  private kindOf(document: TextDocument, file: string): PageKind | undefined {
    const kind = kindOf(slashed(file), document.getText());
    if (!isMarkdown(file)) return kind;
    if (kind === undefined && this.workspace.inPlanFolder(file)) return 'plan';
    return this.named.has(document.uri) && (kind ?? 'plain-agent') === 'plain-agent' ? 'plan' : kind;
  }

  private async read(document: TextDocument, signal: AbortSignal): Promise<Checked | undefined> {
    const { scheme, fsPath } = URI.parse(document.uri);
    const kind = scheme === 'file' ? this.kindOf(document, fsPath) : undefined;
    if (kind === undefined) return undefined;
    const place = await this.workspace.place(fsPath);
    const project = await place.project.get();
    signal.throwIfAborted();
    const page = openPage(place.path, document.getText(), kind);
    const context = { ...(await project.contextFor(page)), signal };
    const reported: CheckedStatement[] = [];
    const check = async (): Promise<RuleProblem[]> => {
      const undecodable = savedEncodingProblem(page, fsPath, document);
      return undecodable
        ? [undecodable]
        : lintPage(page, { ...context, report: (statement) => reported.push(statement) });
    };
    let found: Promise<RuleProblem[]> | undefined;
    const problems = (): Promise<RuleProblem[]> => (found ??= check());
    return { document, page, project, context, problems, statements: () => problems().then(() => reported) };
  }
}

/** A run reads the saved bytes, whichever encoding the editor shows them in. */
function savedEncodingProblem({ path, kind }: Page, file: string, document: TextDocument): RuleProblem | undefined {
  const bytes = readSource(file);
  const finding = bytes && encodingFinding(path, kind, bytes);
  if (!finding) return undefined;
  const { line, rule, severity, message } = finding;
  const start = document.offsetAt({ line: line - 1, character: 0 });
  return { rule, severity, message, span: { start, end: start } };
}
