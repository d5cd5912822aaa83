// Which script errors a page had, and whose code each came from.
import { join, posix } from 'node:path';
import { readOptional } from '../../../adapters/exec/home';
import type { NewLines } from '../../../engine/site';
import type { Mount } from '../mounts';
import type { HarnessNote } from '../notes';
import type { Tab } from './chromium';

/** A place in a script. The numbers start at 1. */
interface Frame {
  url: string;
  line: number;
  column: number;
}

export interface ScriptError extends Frame {
  message: string;
  /** The statement that failed, where the script stands in the page itself. */
  inline?: string;
}

interface Thrown {
  text: string;
  url?: string;
  scriptId?: string;
  lineNumber: number;
  columnNumber: number;
  exception?: { description?: string; value?: unknown };
}
interface Script {
  scriptId: string;
  url: string;
  startLine: number;
  startColumn: number;
  endLine: number;
  hasSourceURL?: boolean;
}

const CORE_FILE = /\/wp-(includes|admin)\/[^?]*\.js\b/;
const SCRIPT_FILE = /^https?:[^?]*\.[cm]?js(\?|$)/;
const BUILT_FILE = /(^|\/)(build|dist)\/|[.-](min|bundle)\.js$/;
/** A minifier's own names are shorter. */
const FAILED_NAME =
  /[\w$]{3,}(?=\)? is not (defined|a function|a constructor|iterable))|(?<=(reading|setting) ')[\w$]{3,}/;
const FILLS_IN = /\$\w|<\?|%(\d\$)?[sd]|['"]\s*\.\s|\s\.\s*['"]/;
const STACK_FRAME = /^\s+at (?:async )?(?:.* \()?(\S+):(\d+):(\d+)\)?$/gm;

/** Core throws on behalf of whoever called it wrongly. The error's own stack outlives a rethrow, such as jQuery's. */
function causeOf({ exception, url = '', lineNumber, columnNumber }: Thrown): Frame {
  const stack = [...(exception?.description ?? '').matchAll(STACK_FRAME)];
  const frames = stack.map(([, file = '', line, column]) => ({
    url: file,
    line: Number(line),
    column: Number(column),
  }));
  const thrown = { url, line: lineNumber + 1, column: columnNumber + 1 };
  return [...frames, thrown].find((frame) => !CORE_FILE.test(frame.url)) ?? thrown;
}

async function statementAt(tab: Tab, scripts: Script[], { url, line, column }: Frame): Promise<string | undefined> {
  const holds = (one: Script): boolean =>
    one.hasSourceURL === true || (one.startLine < line && line <= one.endLine + 1);
  const script = scripts.findLast(
    (one) =>
      one.url === url &&
      holds(one) &&
      (one.hasSourceURL === true || one.startLine < line - 1 || one.startColumn < column),
  );
  if (!script) return undefined;
  const { scriptSource } = await tab.send<{ scriptSource: string }>('Debugger.getScriptSource', {
    scriptId: script.scriptId,
  });
  // A script that names itself counts its lines from its own start.
  const { startLine, startColumn } = script.hasSourceURL ? { startLine: 0, startColumn: 0 } : script;
  const text = (' '.repeat(startColumn) + scriptSource).split('\n')[line - 1 - startLine] ?? '';
  return text.slice(text.lastIndexOf(';', column - 2) + 1).split(';')[0];
}

/** Gives a list that grows with each uncaught error and unhandled rejection. */
export async function watchErrors(tab: Tab): Promise<Promise<ScriptError>[]> {
  const [errors, scripts]: [Promise<ScriptError>[], Script[]] = [[], []];
  for (const event of ['scriptParsed', 'scriptFailedToParse'])
    tab.events.on(`Debugger.${event}`, (script: Script) => scripts.push(script));
  tab.events.on('Debugger.paused', () => void tab.send('Debugger.resume').catch(() => undefined));
  tab.events.on('Runtime.exceptionThrown', ({ exceptionDetails: thrown }: { exceptionDetails: Thrown }) => {
    const { description, value } = thrown.exception ?? {};
    const message = (description?.split('\n')[0] ?? `${thrown.text} ${JSON.stringify(value)}`).slice(0, 300);
    const cause = causeOf(thrown);
    const statement = SCRIPT_FILE.test(cause.url) ? Promise.resolve(undefined) : statementAt(tab, scripts, cause);
    errors.push(statement.catch(() => undefined).then((inline) => ({ ...cause, message, inline })));
  });
  for (const domain of ['Runtime', 'Debugger']) await tab.send(`${domain}.enable`);
  return errors;
}

/** The project, as the twin serves it in one round. */
export interface Served {
  checkout: string;
  mounts: Mount[];
  /** Absent where the round does not know what is new. */
  newCode?: NewLines;
}

function projectFileAt(url: string, mounts: Mount[]): string | undefined {
  const path = URL.parse(url)?.pathname ?? '';
  for (const { kind, name, path: folder } of mounts) {
    const [, rest] = path.split(`/wp-content/${kind}/${encodeURI(name)}/`);
    if (rest !== undefined) return posix.join(folder, rest.replaceAll('%20', ' '));
  }
  return undefined;
}

/** Whether this line of source prints the statement. PHP may escape its quotes, and fill in its values. */
function prints(source: string, statement: string): boolean {
  const bare = (text: string): string => text.replace(/[\s\\'"]/g, '');
  if (bare(statement).length < 4) return false;
  if (bare(source).includes(bare(statement))) return true;
  const names = statement.replace(/'[^']*'|"[^"]*"|\b(true|false|null|\d+)\b/g, ' ').match(/[\w$.]+/g) ?? [];
  return FILLS_IN.test(source) && names.join('').length >= 8 && names.every((name) => source.includes(name));
}

/** How to know the source of an error whose script is not that source. A build keeps the name that the error speaks of. */
function signOf({ inline, message }: ScriptError, file = ''): ((source: string) => boolean) | undefined {
  if (inline) return (source) => prints(source, inline);
  const name = BUILT_FILE.test(file) ? FAILED_NAME.exec(message)?.[0] : undefined;
  return name === undefined ? undefined : (source) => source.split(/[^\w$]+/).includes(name);
}

/** The new line that an error came from, as `file:line`. */
function newPlaceOf(error: ScriptError, { checkout, mounts, newCode = {} }: Served): string | undefined {
  // One changed line of a built file holds old code too.
  const isNew = (path: string, at: number): boolean =>
    newCode[path] === true || (!BUILT_FILE.test(path) && (newCode[path]?.includes(at) ?? false));
  const file = projectFileAt(error.url, mounts);
  if (file !== undefined && isNew(file, error.line)) return `${file}:${error.line}`;
  const isSource = signOf(error, file);
  if (!isSource) return undefined;
  for (const path of Object.keys(newCode).filter((one) => error.inline ?? !one.endsWith('.php'))) {
    const lines = readOptional(join(checkout, path)).split('\n');
    const at = lines.findIndex((source, index) => isNew(path, index + 1) && isSource(source));
    if (at >= 0) return `${path}:${at + 1}`;
  }
  return undefined;
}

/** An error from the new code is a fault. Any other is only shown. */
export function noteOn(error: ScriptError, served: Served): HarnessNote {
  const place = newPlaceOf(error, served);
  if (place) return { kind: 'fault', text: `Script error from the new code: ${error.message} (${place})`, data: null };
  const file = projectFileAt(error.url, served.mounts) ?? URL.parse(error.url)?.pathname ?? error.url;
  const whose = served.newCode ? ', not traced to the new code' : '';
  return { kind: 'warning', text: `Script error${whose}: ${error.message} (${file}:${error.line})`, data: null };
}
