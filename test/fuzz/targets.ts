// Each reader of outside text, with real inputs for it. `read` throws on a crash, or when what must always hold does not.
import assert from 'node:assert/strict';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { textOf, toHtml } from '../../server/src/wordpress/docs/html';
import { lineReader, parseJsonLine } from '../../server/src/adapters/runtimes/lines';
import { RUNTIMES } from '../../server/src/adapters/runtimes/registry';
import { Transcript } from '../../server/src/adapters/runtimes/transcript';
import { createSecrets } from '../../server/src/adapters/secrets';
import { newSymbolsOf } from '../../server/src/gates/additive/new-symbols';
import { registrationFault } from '../../server/src/gates/additive/registration';
import { readDirective } from '../../server/src/engine/answers/directive';
import { opensFrontMatter, documentIn } from '../../server/src/engine/answers/document';
import { readReview } from '../../server/src/engine/answers/review';
import { readDraft } from '../../server/src/model/docs-page';
import { disableForgeTriggers } from '../../server/src/engine/hosted/text';
import { inline } from '../../server/src/engine/report/markdown';
import { assessTests } from '../../server/src/gates/tests/reports/assess';
import { isKnownAs } from '../../server/src/gates/tests/reports/known-failures';
import { lostTests } from '../../server/src/gates/tests/reports/lost-tests';
import { readOutput } from '../../server/src/gates/tests/reports/read-output';
import { readJunit } from '../../server/src/gates/tests/reports/readers/junit';
import { checkAnswer } from '../../server/src/app/triage/answer';
import { hookCallsIn } from '../../server/src/lint/hooks/in-source';
import { lintPage } from '../../server/src/lint/lint';
import { openPage } from '../../server/src/lint/page';
import { parseConfig } from '../../server/src/model/config';
import { UserError } from '../../server/src/system/errors';
import { parseRequest } from '../../server/src/model/request';
import { splitAtCitations } from '../../server/src/view/prose';
import { agentText, specText, treeOf } from '../support/lint';
import { casesOf } from '../support/runner-cases';
import { ANSWERS, claims, EVENTS, examplesIn, JUNIT, outputs, PAGES } from './seeds';

const CODE = {
  'src/Table.php': "<?php\nclass Table {\n  function rows() { return apply_filters( 'docs_query_args', $args ); }\n}\n",
  'src/a.js': 'export const expiry = 1;\n',
};
const SECRET = 'Zq7FAKEp17jLO5lPEIMPvR5T';
const secrets = createSecrets({ files: [Buffer.from(`CRM_KEY=${SECRET}`)], env: {} });

function chunksOf(text) {
  const bytes = Buffer.from(text);
  const size = bytes.length > 2000 ? 65_536 : 1 + (bytes.length % 97);
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) => bytes.subarray(n * size, (n + 1) * size));
}

/** A refusal is no crash. */
function unlessRefused(read) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
}

async function lint(text, kind, rules, { path = 'plan.md', ...context } = {}) {
  const page = openPage(path, text, kind);
  const problems = await lintPage(page, { references: new Map(), code: treeOf(CODE), ...context }, rules);
  for (const { span, message } of problems) {
    assert.doesNotMatch(message, /^This file could not be checked for/);
    assert.ok(span.start >= 0 && span.start <= span.end && span.end <= text.length, `A span lies outside: ${message}`);
  }
}

function follow(runtime, chunks) {
  const transcript = new Transcript(20, () => {});
  const reader = runtime.reader(transcript);
  const read = lineReader((line) => {
    reader.event(parseJsonLine(line));
    reader.log?.(line);
  });
  chunks.forEach(read);
  const { text, usage, complete, failure } = transcript;
  return { text, usage, complete, failure };
}

export const TARGETS = {
  receipts: {
    seeds: () => examplesIn('receipt-find', 'receipt-rules'),
    read: (text) => lint(text, 'plan', ['wrong-receipt', 'void-receipt', 'narrow-receipt']),
  },
  citations: {
    seeds: () => examplesIn('bad-citation', 'unknown-reference', 'wrong-hook-kind'),
    read: (text) => lint(text, 'plan', ['bad-citation', 'unknown-reference', 'wrong-hook-kind']),
  },
  claims: {
    seeds: () => [...claims().slice(0, 300), ...examplesIn('missing-receipt')],
    read: (text) => lint(text, 'plan', ['missing-receipt']),
  },
  specs: {
    seeds: () => [
      ...examplesIn('spec', 'front-matter'),
      ...examplesIn('hand-fired-hook').map((item) => specText({ items: `1. ${item}` })),
    ],
    read: (text) => lint(text, 'spec', ['format', 'non-additive', 'hand-fired-hook']),
  },
  'agent-files': {
    seeds: () => examplesIn('lost-gate').map((body) => agentText({ name: 'a', stage: '1-scope', body })),
    read(text) {
      const path = '.claude/agents/a.md';
      const before = treeOf({
        [path]: text.replaceAll('e', 'o').replace(/^[^]*?\n---\n/, agentText({ name: 'a', stage: '1-scope' })),
      });
      return lint(text, 'agent', ['format', 'lost-gate'], { path, before, agents: async () => [{ path, text }] });
    },
  },
  configs: {
    seeds: () => examplesIn('config').map((text) => `version: 1\ntests: none\n${text}`),
    read(text) {
      const { config, flaws } = parseConfig(text);
      assert.ok(config !== undefined || flaws.length > 0, 'It is refused with no reason.');
    },
  },
  code: {
    seeds: () => examplesIn('registration', 'hand-fired-hook', 'wrong-hook-kind'),
    async read(text) {
      const newSymbols = newSymbolsOf([{ path: 'src/feature.js', isNew: true, code: text }], []);
      const [before, after] = [text, `${text}\nfeature();\n`].map((code) => Buffer.from(code));
      // One language for each input, since a parser may take two seconds to give up. Its start does not change as it grows.
      const endings = ['php', 'js', 'py', 'rb', 'sh', 'kt', 'json', 'yml', 'xml'];
      const path = `a.${endings[Buffer.from(text.slice(0, 8)).reduce((sum, byte) => sum + byte, 0) % endings.length]}`;
      await registrationFault(path, before, after, [], newSymbols);
      await lint(text, 'check', ['hand-fired-hook'], { path: `.lineclear/checks/a/${path}` });
      await hookCallsIn(path, text).catch((error) => assert.ok(error instanceof UserError, error));
    },
  },
  'test-output': {
    seeds: () => [...outputs(), ...JUNIT],
    async read(text) {
      const report = await readOutput(chunksOf(text));
      assert.deepEqual(report, await readOutput([Buffer.from(text)]));
      const { failures = [], summary } = assessTests({ report, exit: 0 });
      assert.doesNotMatch(summary, /NaN|^-/);
      assert.notDeepEqual(assessTests({ report, exit: 1 }).problems, []);
      assert.deepEqual(lostTests(report.runs, report.runs).problems, []);
      for (const name of failures) isKnownAs(name, 'Feed::remote');
    },
  },
  junit: {
    seeds: () => JUNIT,
    read(text) {
      const { passed, names } = readJunit(text);
      assert.equal(names.passed.length, passed);
    },
  },
  'agent-events': {
    seeds: () => EVENTS,
    read(text) {
      for (const runtime of Object.values(RUNTIMES)) {
        const heard = follow(runtime, chunksOf(text));
        assert.deepEqual(heard, follow(runtime, [Buffer.from(text)]));
        for (const amount of Object.values(heard.usage)) assert.ok(amount > 0, 'What was spent is given back.');
      }
    },
  },
  answers: {
    seeds: () => [...examplesIn('answers'), ...Array(8).fill(ANSWERS).flat()],
    read(text) {
      assert.notEqual(readDirective(text, ['escalate', 'rescope', 'dispute', 'blocked'])?.reason, '');
      if (readReview(text).review?.verdict === 'approve') assert.match(text, /approve/i);
      documentIn(text, opensFrontMatter);
      checkAnswer(text, new Map([['1', 2]]));
      assert.doesNotMatch(disableForgeTriggers(inline(text)), /\n/);
      splitAtCitations(text);
    },
  },
  'docs-pages': {
    seeds: () => [...examplesIn('delivery'), ...Array(30).fill(PAGES).flat()],
    read(text) {
      const draft = unlessRefused(() => readDraft(text));
      if (draft?.faults.length === 0) textOf(toHtml(draft.markdown));
    },
  },
  requests: {
    seeds: () => [
      ...PAGES,
      ...claims().slice(0, 5),
      'From: Ann <ann.b+c@mail.example.com>, https://u:p@example.com/a%40b',
    ],
    read(text) {
      assert.doesNotMatch(
        unlessRefused(() => parseRequest('a', `${text}\n\nann@example.com`))?.body ?? '',
        /ann@example/,
      );
    },
  },
  redactor: {
    seeds: () =>
      [...examplesIn('secrets'), ...casesOf('redaction').map(({ text }) => text)].map((text) =>
        text.replaceAll('§', 'Zq7FAKEk3Lm9Xw2PbT5vRd'),
      ),
    async read(text) {
      const leaky = `${text}${SECRET}`;
      assert.ok(!secrets.redact(leaky).includes(SECRET), 'A known value is left in.');
      const streamed = await buffer(Readable.from(chunksOf(leaky)).pipe(secrets.stream()));
      assert.ok(!streamed.includes(SECRET), 'A known value is left in the stream.');
      assert.notDeepEqual(await secrets.find(leaky, 'src/a.php'), []);
      createSecrets({ files: [Buffer.from(text)], env: {} }).redact('a');
    },
  },
};
