import { fieldOf, type SyntaxNode } from '../syntax';
import { LOG_VARIABLE, type Probing } from './probe';

const STATEMENT = /^(?!compound_|declare_|empty_|case_|default_|named_label_)\w+_statement$/;
const HOLDS_STATEMENTS = /^(file|compound_statement|colon_block|case_statement|default_statement)$/;
const PREAMBLE = /^(declare_statement|namespace_definition)$/;

/** Whether the node is what `<?=` prints. */
const isPrinted = ({ start }: SyntaxNode, source: string): boolean =>
  /<\?=\s*$/.test(source.slice(Math.max(0, start - 200), start));

export const phpProbing: Probing = {
  // It needs no function of its own, which a file that is included twice would declare twice.
  call(id, { log }) {
    const seen = `$GLOBALS['_lineclear_${id}']`;
    const file = `\\getenv('${LOG_VARIABLE}')?:'${log.replace(/['\\]/g, '\\$&')}'`;
    return `(isset(${seen})||(${seen}=\\file_put_contents(${file},"${id} \\n",\\FILE_APPEND))||exit(70))`;
  },
  wrap(node, call, source) {
    const { type, field, parent } = node;
    if (parent?.type === 'arrow_function' && field === 'body') return [`(${call}?(`, '):null)'];
    if (!parent || !STATEMENT.test(type)) return undefined;
    if (isPrinted(node, source)) return [`${call}?'':'',`];
    if (HOLDS_STATEMENTS.test(parent.type)) return [`${call};`];
    if (field !== 'body' && parent.children.some((child) => child.type === ':')) return [`${call};`];
    return field === 'body' && /[;}]$/.test(node.text) ? [`{${call};`, '}'] : undefined;
  },
  install(root, call, _, source) {
    const code = root.children.filter(({ role }) => role !== 'text');
    const preamble = code.slice(0, 2).filter(({ type }) => PREAMBLE.test(type));
    const last = preamble.find(({ type }) => type === 'namespace_definition') ?? preamble[0];
    const body = fieldOf(last, 'body');
    if (last) return [{ at: body ? body.start + 1 : last.end, text: `${call};` }];
    const [start = '', tag] = /^(?:#!.*\n)?(<\?php(?=\s))?/i.exec(source) ?? [];
    // PHP drops a line break that follows `?>`, so the probe brings its own.
    const spare = /^\r?\n/.test(source.slice(start.length)) ? '\n' : '';
    return [{ at: start.length, text: tag ? ` ${call};` : `<?php ${call}; ?>${spare}` }];
  },
  prints: /^(echo|print|printf|fwrite|\w*_e)\b/,
  inert: /^(interface_declaration|namespace_use_declaration)$/,
};
