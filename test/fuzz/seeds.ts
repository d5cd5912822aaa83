// The real inputs that the generators start from.
import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { casesOf } from '../support/runner-cases';

/** The strings in these files of test/unit, so that each example which is added there is fuzzed too. */
export function examplesIn(...names) {
  const found = new Set();
  const visit = (node) => {
    if (ts.isStringLiteralLike(node)) found.add(node.text);
    if (ts.isTemplateExpression(node))
      found.add([node.head, ...node.templateSpans.map(({ literal }) => literal)].map(({ text }) => text).join('§'));
    if (!ts.isImportDeclaration(node)) ts.forEachChild(node, visit);
  };
  for (const name of names) {
    const source = readFileSync(new URL(`../unit/${name}.test.ts`, import.meta.url), 'utf8');
    visit(ts.createSourceFile(name, source, ts.ScriptTarget.Latest));
  }
  // Tests' titles are lower-case words alone.
  return [...found].filter((text) => text.length > 8 && !/^[a-z ,'-]*$/.test(text));
}

export const claims = () => ['claims', 'more-claims'].flatMap(casesOf).map(({ text }) => text);

export const outputs = () =>
  ['runners', 'runners-exit-zero', 'runners-formats', 'runners-naming'].flatMap(casesOf).map(({ output }) => output);

export const JUNIT = [
  '<?xml version="1.0"?>\n<testsuites><testsuite name="s" errors="0">\n<testcase classname="A" name="a &amp; b"/>\n<testcase name="c"><failure message="x">y</failure><system-out><![CDATA[z]]></system-out></testcase>\n<!-- d --></testsuite></testsuites>\n',
  '<!DOCTYPE a [<!ENTITY b "c">]><testsuite><testsuite><testcase name="&b;"><skipped/></testcase></testsuite></testsuite>',
];

const lines = (...events) => events.map((event) => `${JSON.stringify(event)}\n`).join('');
const tokens = { input: 9, output: 2, reasoning: 0, cache: { read: 1, write: 0 } };

export const EVENTS = [
  lines(
    { type: 'system', model: 'claude' },
    {
      type: 'assistant',
      message: { content: [{ type: 'tool_use', name: 'Bash', input: { command: 'ls', a: [{}] } }] },
    },
    { type: 'result', subtype: 'success', is_error: false, result: 'Done.', total_cost_usd: 0.5, usage: {} },
  ),
  lines({ type: 'result', subtype: 'success', is_error: true, result: 'API Error: status code 429, token expired' }),
  lines(
    { type: 'item.started', item: { type: 'command_execution', command: 'ls' } },
    { type: 'item.completed', item: { type: 'file_change', changes: [{ path: 'a.js' }, { path: 'b.js' }] } },
    { type: 'item.completed', item: { type: 'agent_message', text: 'Done.' } },
    { type: 'turn.completed', usage: { input_tokens: 9, output_tokens: 2 } },
  ),
  lines({ type: 'turn.failed', error: { message: 'You have hit your usage limit.' } }),
  lines(
    { type: 'step_start' },
    { type: 'tool_use', part: { tool: 'read', state: { input: { filePath: 'a.js', a: [{}] } } } },
    { type: 'text', part: { text: 'Done.' } },
    { type: 'step_finish', part: { reason: 'stop', cost: 0.5, tokens } },
  ),
  lines({ type: 'error', error: { name: 'APIError', data: { message: 'Overloaded', statusCode: 529 } } }),
  'ERROR service=llm error="connect ECONNREFUSED" stream error\n',
];

export const ANSWERS = [
  '{ "verdict": "changes", "findings": [{ "file": "a.js", "line": 3, "message": "No \\"x\\".", "severity": "nit" }] }',
  'Fine.\n```json\n{ "verdict": "approve", "findings": [], "more": [[{ "a": [] }]] }\n```',
  '{ "shortlist": [{ "id": "1", "score": 9, "votes": 2, "duplicates": ["2", "3"], "reasons": ["Asked."] }], "attention": [{ "id": 4, "reason": "A bug." }] }',
  '**ESCALATE:** It is paid.\n\nOptions:\n1. **Wait** for it,\n   and see.\n- Option B: build it',
  'Here it is:\n```markdown\n---\n# why\nbase: abc\n  more\nblast_radius: additive\n---\n# Title\n```\nBLOCKED: no',
];

export const PAGES = [
  '---\ntitle: Expiry\n---\n# Hide *expired* documents\n\nOpen **Settings**, then [save](a.md "b") it. See www.example.com or a@example.com, ~~not~~ `this`.\n\n![The form](screenshot:/a?b=c "#d") ![e][f]\n\n[f]: g.png\n',
  '# Title\n\n> - One,\n>   two.\n\n1. Three[^a] &amp; four.\n\n| A | B |\n|---|---|\n| c | d |\n\n```sh\nls\n```\n\n<p><img src="a.png"> <!-- TODO: b --></p>\n\n[^a]: Five.\n',
];
