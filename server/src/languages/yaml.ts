import { hashComments, type Language } from './language';
import { nodeMaker, Unreadable, type Syntax, type SyntaxNode } from './syntax';

export const yaml: Language = { extensions: 'yml yaml neon', holds: 'data', read, commentOut: hashComments };

async function read(source: string): Promise<Syntax> {
  const { isMap, isNode, isPair, isSeq, parseAllDocuments } = await import('yaml');
  const make = nodeMaker(source);

  function copy(node: unknown, at: number): SyntaxNode {
    if (isPair(node)) {
      const key = copy(node.key, at);
      const value = copy(node.value, key.end);
      return make('pair', key.start, value.end, undefined, [key, make(':', key.end, key.end), value]);
    }
    const [start, end] = (isNode(node) && node.range) || [at, at];
    const label = isNode(node) ? `${node.tag ?? ''}${'anchor' in node ? (node.anchor ?? '') : ''}` : '';
    // A key with no value yet may gain entries.
    if (!isMap(node) && !isSeq(node)) return make(`value${label}`, start, end, start === end ? 'list' : 'string');
    const entries = node.items.map((item) => copy(item, start));
    return make(`value${label}`, start, end, 'list', entries);
  }

  const documents = parseAllDocuments(source, { uniqueKeys: false, prettyErrors: false }).map((document) => {
    const [error] = document.errors;
    if (error) throw new Unreadable(error.message, make('error', ...error.pos).line);
    const contents = copy(document.contents, document.range[0]);
    return make('document', contents.start, contents.end, undefined, [contents]);
  });
  const comments = [...source.matchAll(/(?<!\S)#.*/g)].map(({ 0: text, index }) =>
    make('comment', index, index + text.length),
  );
  // A program that reads one document refuses a second, so only a file of several may gain one.
  return { root: make('file', 0, source.length, documents[1] && 'block', documents), comments, errors: [] };
}
