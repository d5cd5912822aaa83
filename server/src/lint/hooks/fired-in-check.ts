import { extname } from 'node:path';
import type { Span } from '../../model/span';
import { JS_FIRING, PHP_FIRING } from './call';
import { jsHookCalls } from './js';
import { phpHookCalls } from './php';
import { readScript, type Language } from './script';

const LANGUAGES: Record<string, Language> = {
  '.js': 'js',
  '.mjs': 'js',
  '.cjs': 'js',
  '.ts': 'js',
  '.py': 'py',
  '.sh': 'sh',
  '.bash': 'sh',
};

const RUNS_PHP = /(?<![\w.-])php[\d.]*(?![\w:-])|\beval(?:-file)?\b|\bwp\b.{0,80}\bshell\b|\$\{?PHP\b/;
const RUNS_CODE = new RegExp(`${RUNS_PHP.source}|\\bnode\\b|\\bevaluate\\b`);
/** A call in the PHP or the page's script that a check hands to another program. */
const EMBEDDED_CALL = new RegExp(
  String.raw`(?<![\w$]|function |\w(?:->|\.|::))(?<php>${PHP_FIRING.source})\s{0,9}\(|call_user_func(?:_array)?\s?\([\s\\'"]{1,12}(?<named>${PHP_FIRING.source})\b|(?<=hooks\.)(?<js>${JS_FIRING.source})\s{0,9}\(`,
  'dg',
);
/** What stands before it on its line makes it text: something to search for, to print, or a comment of the inner code. */
const ONLY_TEXT =
  /(?:\b(?:[ef]?grep|rg|sed|awk|echo|printf)\s+(?:-\S+\s+)*|\b(?:print|log|includes|indexOf|match|search|count|find|strpos|str_contains)\s*\((?:[\w$]+,\s*)?[rf]?)\\?(?:'[^']*|"[^"]*|`[^`]*|\/[^/]*)$|(?:^|[\s;])(?:\/\/|#|\/\*(?!.*\*\/))|^\s*\* /;

function embeddedCalls(script: string): Span[] {
  const runsPhp = RUNS_PHP.test(script);
  return [...script.matchAll(EMBEDDED_CALL)].flatMap(({ index, groups, indices }) => {
    const lead =
      script
        .slice(Math.max(0, index - 300), index)
        .split('\n')
        .at(-1) ?? '';
    const rest = script.slice(index, index + 300).split('\n')[0] ?? '';
    // Printed code is run all the same when it goes into a pipe or a file.
    const handedOn =
      /\b(?:echo|printf)\b/.test(lead) && (lead.includes('<?php') || RUNS_CODE.test(rest.split('|')[1] ?? ''));
    if ((!groups?.js && !runsPhp) || (ONLY_TEXT.test(lead) && !handedOn)) return [];
    const [start = 0, end = 0] = indices?.groups?.php ?? indices?.groups?.named ?? indices?.groups?.js ?? [];
    return [{ start, end }];
  });
}

/** Where a check, or a helper beside it, fires a hook itself. */
export async function hooksFiredIn(path: string, source: string): Promise<Span[]> {
  if (!/action|filters/i.test(source)) return [];
  const extension = extname(path).toLowerCase();
  if (/^\.(?:php|inc|phtml)$/.test(extension)) return (await phpHookCalls(source)).map(({ span }) => span);
  const language = LANGUAGES[extension] ?? (extension === '' ? 'sh' : undefined);
  if (!language) return [];
  const own = language === 'js' ? jsHookCalls(source).map(({ span }) => span) : [];
  const spans = [...own, ...embeddedCalls(readScript(source, language).uncommented)];
  return [...new Map(spans.map((span) => [span.start, span])).values()];
}
