import type { SyntaxNode } from '../syntax';
import { LOG_VARIABLE, PAGE_NOTER, type Probing } from './probe';

const STATEMENT = /^(?!import_|empty_|export_)\w+_statement$|^(lexical|variable)_declaration$/;
const HOLDS_STATEMENTS = /^(file|statement_block|switch_case|switch_default)$/;
/** A linter or a coverage threshold in the tests' command would judge the probes. */
const UNJUDGED = '/* eslint-disable */ /* istanbul ignore file */ /* c8 ignore start */ /* v8 ignore start */ ';

const isDirective = ({ type, children }: SyntaxNode): boolean =>
  type === 'expression_statement' && children[0]?.type === 'string';

/** The body of the function that notes a probe. It is compiled at run time, so no bundler or type checker reads it. */
const noter = (log: string): string => `
const [page, noted] = [this.${PAGE_NOTER}, []];
if (page) return (id) => noted[id] || page(noted[id] = id + ' \\n');
const real = typeof process === 'object' ? process : this.constructor.constructor('return process')();
const fs = real.getBuiltinModule ? real.getBuiltinModule('fs') : real.mainModule.require('fs');
const [append, log, seen] = [fs.appendFileSync, real.env.${LOG_VARIABLE} || ${JSON.stringify(log)}, []];
const jest = Object.getOwnPropertySymbols(this).find((key) => String(key).includes('jest-matchers-object'));
const own = (jest && this[jest].state && this[jest].state.testPath) || (real.env.NODE_TEST_CONTEXT && real.argv[1]) || '';
const global = this;
return (id) => {
  const test = (global.__vitest_worker__ && global.__vitest_worker__.filepath) || own;
  if (seen[id] !== test) append(log, id + ' ' + (seen[id] = test) + '\\n');
};`;

/** `typed` is for a dialect whose compiler wants annotations. */
export const javascriptProbing = (typed: boolean): Probing => ({
  call: (id, { name }) => `${name}(${id})`,
  wrap(node, call) {
    const { type, field, parent } = node;
    if (parent?.type === 'arrow_function' && field === 'body' && type !== 'statement_block') return [`(${call},`, ')'];
    if (!parent || !STATEMENT.test(type) || isDirective(node)) return undefined;
    if (HOLDS_STATEMENTS.test(parent.type)) return [`${call};`];
    const isBranch = field === 'body' || field === 'consequence' || parent.type === 'else_clause';
    return isBranch && parent.type !== 'labeled_statement' ? [`{${call};`, '}'] : undefined;
  },
  install(root, call, { log, name }, source) {
    const any = typed ? ': any' : '';
    const hint = typed ? '' : '/** @type {any} */ ';
    // Both declarations are hoisted, so they can stand at the end and move no line.
    const helper = `
${hint}var ${name}_note${any};
function ${name}(${hint}id${any}) { (${name}_note = ${name}_note || Function(${JSON.stringify(noter(log))})())(id); }
`;
    const first = root.children.find((node) => !isDirective(node));
    return [
      { at: first?.start ?? source.length, text: `${first ? UNJUDGED : '\n'};${call};` },
      { at: source.length, text: helper },
    ];
  },
  prints: /^(console|process\.std(out|err))\./,
  inert: /^(interface_declaration|type_alias_declaration|ambient_declaration|type_annotation|\w+_signature)$/,
});
