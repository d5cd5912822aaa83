import { LANGUAGES, languageOf } from '../../languages';
import { php } from '../../languages/php';
import type { Span } from '../../model/span';
import { JS_FIRING, PHP_FIRING } from './call';
import { hookCallsIn, withoutComments } from './in-source';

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
  // A helper with no extension and no `#!` line is a shell script.
  const language = languageOf(path, source.startsWith('#!') ? source : '#!/bin/sh');
  if (!LANGUAGES.includes(language)) return [];
  const own = (await hookCallsIn(path, source)).map(({ span }) => span);
  if (language === php) return own;
  const spans = [...own, ...embeddedCalls(withoutComments(source, await language.read(source)))];
  return [...new Map(spans.map((span) => [span.start, span])).values()];
}
