// What no fault is put into, since nobody would write a test for it.
import type { Mutation } from '../../languages/mutation';
import { fieldOf, type SyntaxNode } from '../../languages/syntax';
import { isOfType } from './mutant';
import { loneBodyOf } from './no-effect';

const NOT_THE_PRODUCT =
  /^(docs?|examples?|samples?|demos?|bench(marks?)?)\/|(^|\/)(dist|vendor|node_modules|third_party|testdata|generated|__generated__)\/|(^|\/)(\.[^/]+|setup\.py|noxfile\.py|(gulp|Grunt)file\.\w+)$|\.(config|conf|min|bundle|d|pb|gen|generated|test-d)\.\w+$|_(pb2|gen)\.\w+$|\.pyi$/;
const SAYS_GENERATED =
  /@generated|\b(code|auto-?|automatically) ?generated\b|\bgenerated (by|from|file)\b|\bDO NOT EDIT\b/i;
const COMMENT_LINE = /^\s*(\/[/*]|[*#]|"""|<\?php\s+\/[/*]).*/gm;

/** A generated or borrowed file, an example, or a tool's settings. */
export function isWorthlessFile(path: string, source: string): boolean {
  const header = source.slice(0, 500).match(COMMENT_LINE) ?? [];
  return NOT_THE_PRODUCT.test(path) || header.some((line) => SAYS_GENERATED.test(line));
}

/** `console.log`, `this.logger.info`, `$log->debug`, `warnings.warn`, `time.sleep`: as words, with spaces between. */
const REPORTS =
  /(^| )(console|_*s?log(ger|ging|rus)?|[a-z]+Logger|warnings|metrics|statsd|telemetry|tracer)( |$)|(^| )(debug|trace|warn|u?sleep|error_log|trigger_error|var_dump|print|_?deprecat\w+|emitWarning|log[A-Z_]\w*)$|^fmt Print\w*$/i;
const CALLEE = /^(?:await |defer |void )?((?:[\w$\\]+(?:\([^()]*\))?(?:\??\.|\??->|::))*[\w$\\]+)\s*\(/;
const MAKES_ERROR = /(Error|Exception|Warning|Errorf|errors New|^panic)$/;

function calleeWords({ text }: SyntaxNode): string {
  const callee = CALLEE.exec(text.slice(0, 200))?.[1] ?? '';
  return callee
    .replace(/\(.*?\)/g, '')
    .replace(/\W+/g, ' ')
    .trim();
}

/** A statement that only logs. A logarithm, and `login()`, are none. */
function onlyReports(node: SyntaxNode): boolean {
  if (node.type !== 'expression_statement' && node.type !== 'defer_statement') return false;
  const words = calleeWords(node);
  return REPORTS.test(words) && !/(^| )log(?![A-Z_]|ger|ging|rus)[a-z]\w*$|log_?(In|Out|_in|_out)$/.test(words);
}

/** A branch in which nothing else happens. */
function guardsReports(node: SyntaxNode): boolean {
  const statements = loneBodyOf(node);
  return statements.length > 0 && statements.every(onlyReports);
}

const SAYS_UNREACHABLE =
  /^(throw|raise|panic)\b.{0,60}(['"`]unreachable|(never|not|can't|cannot) happen)|^(return )?assert_?never\(|^raise NotImplementedError$/is;
const FAILS_IN_REGEX_ENGINE = /\bpreg_last_error(_msg)?\(/;

/** A statement that says it cannot be reached, or a branch for that alone, or for a failure within the engine of patterns. */
function cannotHappen(node: SyntaxNode): boolean {
  const body = loneBodyOf(node);
  if (body.length > 0)
    return (
      body.every(cannotHappen) ||
      body.some(({ type, text }) => type === 'expression_statement' && FAILS_IN_REGEX_ENGINE.test(text))
    );
  return STATEMENT.test(node.type) && SAYS_UNREACHABLE.test(node.text.slice(0, 200));
}

const PASSES_ERROR_ON = /^return ([^()]*, )?(err|(fmt\.Errorf|errors\.Wrapf?)\(.*\berr\b.*\))$/s;

/** The condition and the body of `if err != nil { return err }`. */
function passesErrorOn({ parent, field }: SyntaxNode): boolean {
  if (field === 'initializer' || fieldOf(parent, 'condition')?.text !== 'err != nil') return false;
  const [only, ...more] = loneBodyOf(parent).filter((statement) => !onlyReports(statement));
  return more.length === 0 && PASSES_ERROR_ON.test(only?.text ?? '');
}

const PRINTS_TRANSLATION = /^(esc_[a-z]+)?_ex?\s*\([^$]*$/;
const TRANSLATES = /^(_[_enx]|_ex|_nx|esc_[a-z]+_[_ex]|n?gettext(_lazy)?)$/;

/** A fixed text for people, given to a function that translates it, or a statement that only prints one. */
function isTranslated({ type, role, text, parent }: SyntaxNode): boolean {
  if (type === 'expression_statement') return PRINTS_TRANSLATION.test(text);
  const list = parent?.role === 'arguments' ? parent : parent?.parent;
  return (
    role === 'string' &&
    list?.role === 'arguments' &&
    list.parent !== undefined &&
    TRANSLATES.test(calleeWords(list.parent))
  );
}

const wordsAnError = ({ role, parent }: SyntaxNode): boolean =>
  role === 'arguments' &&
  parent !== undefined &&
  MAKES_ERROR.test(calleeWords({ ...parent, text: parent.text.replace(/^new /, '') }));

/** `message = '…'`, just before the statement that throws or logs it. */
function wordsNextError({ type, text, parent, end }: SyntaxNode): boolean {
  const name =
    STATEMENT.test(type) && /^(?:const |let |var )?(\$?\w*(?:msg|message))\s*:?=/i.exec(text.slice(0, 60))?.[1];
  const next = name && parent?.children.find(({ start }) => start >= end);
  return Boolean(next && next.text.includes(name) && (/^(throw|raise)\b/.test(next.text) || onlyReports(next)));
}

const NAMES_HELP = /^([\w$]+(\.|->))?['"]?(help|description|usage|epilog|placeholder)['"]?\s*(=>?|:)\s*\(?\s*['"`]/i;

/** `help="…"`, as an argument, an entry or an assignment. */
const wordsHelp = ({ type, text }: SyntaxNode): boolean =>
  /^(keyword_argument|pair|keyed_element|array_element_initializer|(assignment|expression)_statement)$/.test(type) &&
  NAMES_HELP.test(text.slice(0, 60));

const ASKS_RUNTIME =
  /\b(sys\.(version_info|platform)|os\.name|process\.(platform|versions?)|runtime\.GOOS|PHP_(VERSION|OS)\w*|PY[23]|extension_loaded|typeof (window|document|self|global|globalThis|process|[A-Z]\w+))\b/;

/** A condition on the runtime alone, or the way round a missing module. One machine's tests see only one answer. */
function dependsOnRuntime({ type, field, text }: SyntaxNode): boolean {
  if (type === 'except_clause') return /^except (ImportError|ModuleNotFoundError)\b/.test(text);
  return field === 'condition' && text.split(/&&|\|\|| and | or /).every((side) => ASKS_RUNTIME.test(side));
}

/** `as Price` of `a as Price`, and the `!` of `a!`. */
const onlyCasts = (node: SyntaxNode): boolean =>
  /^(as|satisfies|non_null)_expression$/.test(node.parent?.type ?? '') && node !== node.parent?.children[0];

const isDirective = ({ type, children }: SyntaxNode): boolean =>
  type === 'expression_statement' && children[0]?.role === 'string';

/** `defined('A') || exit;` keeps a file from being run by itself, as `if __name__ == …` does the reverse. */
const GUARDS_LOADING =
  /^if\W+(__name__|TYPE_CHECKING|require\.main)\b|^(if\W+)?\\?defined\s*\([^()]*\)[\s){|]*(or\s+)?(exit|die)\b/;
const DESCRIBES_ITSELF = /^((export )?(const|var) )?(__all__|_*version_*)\s*=/i;
const STATEMENT = /_(statement|declaration)$/;

/** Logging, a type, an import, the words of an error, of help or of a translation, an error that is passed on or cannot happen, a version, a question about the runtime, or the guard of a file's own start. */
export function isWorthless(node: SyntaxNode, { inert }: Mutation): boolean {
  if (node.role === 'import' || node.role === 'type' || node.role === 'text' || isOfType(node, inert)) return true;
  if (node.role === 'variable' || node.type === 'lexical_declaration' || node.type === 'variable_declaration')
    if (node.children.some(({ role }) => role === 'import')) return true;
  const start = STATEMENT.test(node.type) ? node.text.slice(0, 200) : '';
  const isTopLevel = node.parent?.parent === undefined;
  if (GUARDS_LOADING.test(start) || (isTopLevel && DESCRIBES_ITSELF.test(start))) return true;
  if (isTranslated(node) || cannotHappen(node) || (node.parent?.type === 'if_statement' && passesErrorOn(node)))
    return true;
  if (wordsNextError(node) || wordsHelp(node) || dependsOnRuntime(node)) return true;
  return onlyReports(node) || guardsReports(node) || wordsAnError(node) || isDirective(node) || onlyCasts(node);
}
