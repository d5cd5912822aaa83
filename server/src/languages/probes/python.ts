import type { SyntaxNode } from '../syntax';
import { LOG_VARIABLE, type Probing } from './probe';

const STATEMENT = /^(?!future_)\w+_statement$/;

/** What stands before the node on its line. */
const before = ({ start }: SyntaxNode, source: string): string =>
  source.slice(source.lastIndexOf('\n', start - 1) + 1, start);

export const pythonProbing: Probing = {
  call: (id, { name }) => `${name}(${id})`,
  wrap(node, call, source) {
    const { type, field, parent, children } = node;
    if (parent?.type === 'lambda' && field === 'body') return [`(${call} or (`, '))'];
    if (!STATEMENT.test(type) || parent?.parent?.role === 'class') return undefined;
    // A statement that has a body must start its line.
    return [children.some((child) => child.type === ':') ? `${call}\n${before(node, source)}` : `${call}; `];
  },
  install(root, call, { log, name }, source) {
    const first = root.children.find(({ type }) => type !== 'future_import_statement');
    // It keeps what it needs from the start, since a test may replace any of it.
    const text = `${first ? '' : '\n'}def ${name}(id, seen={}, os=dict(vars(__import__('os')))):
    test = os['environ'].get('PYTEST_CURRENT_TEST', '').split('::')[0]
    if seen.get(id) != test:
        seen[id] = test
        log = os['open'](os['environ'].get('${LOG_VARIABLE}', ${JSON.stringify(log)}), os['O_WRONLY'] | os['O_APPEND'])
        os['write'](log, ('%d %s\\n' % (id, test)).encode())
        os['close'](log)
${call}
`;
    return [{ at: first?.start ?? source.length, text }];
  },
  prints: /^(print|sys\.std(out|err))\b/,
};
