import type { ParserPlugin } from '@babel/parser';
import type { Rejection } from './language';

/** What compilers of JavaScript take, though no engine may yet. */
const PROPOSALS: ParserPlugin[] = [
  'decoratorAutoAccessors',
  'exportDefaultFrom',
  'deprecatedImportAssert',
  'importMeta',
];
const FLOW = /@(no)?flow\b|^import type\b|['"]react-native['"]/m;

/** The first error, unless the source is valid as a module or a script, in some dialect that its name allows. */
export async function javascriptError(source: string, path: string): Promise<Rejection | undefined> {
  const { parse } = await import('@babel/parser');
  const typed: ParserPlugin[] = [['typescript', { dts: /\.d\.([\w-]+\.)?[cm]?ts$/i.test(path) }]];
  const isTyped = /\.[cm]?tsx?$/i.test(path);
  const dialect: ParserPlugin[] = isTyped
    ? [...typed, ...(/x$/i.test(path) ? (['jsx'] as const) : [])]
    : ['jsx', ...(FLOW.test(source) ? (['flow'] as const) : [])];
  const errors: Rejection[] = [];
  for (const sourceType of ['module', 'script'] as const)
    for (const decorators of ['decorators-legacy', 'decorators'] as const)
      try {
        parse(source, {
          sourceType,
          plugins: [...dialect, decorators, ...PROPOSALS],
          allowReturnOutsideFunction: sourceType === 'script',
          // Only the type checker knows what else a typed file may declare twice, or export.
          allowUndeclaredExports: isTyped,
          errorRecovery: isTyped,
        });
        return undefined;
      } catch (error) {
        if (!(error instanceof SyntaxError)) return undefined;
        errors.push({ message: error.message, line: (error as { loc?: { line: number } }).loc?.line });
      }
  // The reading that came furthest is the one that the writer meant.
  return errors.sort((a, b) => (b.line ?? 0) - (a.line ?? 0))[0];
}
