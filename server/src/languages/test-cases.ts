import { isTest, languageOf } from '.';
import { targetOf } from './symbols';
import { isBlock, membersOf, nodesIn, type SyntaxNode } from './syntax';

// What a test case looks like, in the test frameworks of each language.

/** `it(`, `test.each(`, `t.test(`, `t.Run(`, `RSpec.describe Foo`, `TEST_F(` or `@test "`. */
const CASE_CALL =
  /^(?:await |void )?(?:(?:t|tap|st|QUnit|Deno|RSpec|lab|s|suite)\.)?(?:it|test|specify|describe|context|suite|scenario|feature|example|Run|module|It|Describe|Context|@test|testWidgets|group|test_that|subtest|TEST(?:_[A-Z_]+)?)(?:\.(?:each|for|concurrent|sequential|serial|parallel|describe|test|cb|skipIf|runIf|if))*(?:\s*[(`'"{]| do\b| [A-Z])/;
/** `for (…)` or `cases.forEach(`. */
const LOOP = /^for(?:each)?\b|^[^;]*?\.(?:forEach|each)\b/;
/** `@Test`, `@pytest.mark.parametrize(…)`, `#[test]` or `[Fact]`, with the space after it. */
const ANNOTATION = /^(?:@[\w.]+(?:\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))?|#?\[[A-Za-z\\].*\])\s*/;
const MARKS_TEST = /^(?:@|#?\[)(?:[\w.:\\]*[.:\\])?(?:\w*test(?:method|case)?|fact|theory)\b|\* *@test\b/im;
const TEST_NAME = /^(?!TestMain$)(?:[Tt]est|it_|should|Benchmark|Example|Fuzz)|Test(?:s|Case)?$/;
/** Names and marks that make a framework run something around the old tests too. */
const HOOK_NAME =
  /^_*(?:set_?up|tear_?down|before|after|init$|initialize$|TestMain$|pytest|wp(?:Set|Tear)|run$|construct|load_tests|assert(?:Pre|Post)Conditions)/i;
const MARKS_HOOK = /(?:@|\[)(?:before|after|setup|teardown)|\bautouse\b/i;
/** `it.only(`, `fit(`, `{ only: true }` or `focus: true`. */
const FOCUS = /^(?:[\w$]+\.)+only\b|^f(?:it|describe|context)\b|^[^\n]*(?:\b(?:only|focus): *true|, :focus\b)/;
/** `const name`, `let(:name)` or `name =`. */
const VALUE =
  /^(?:(?:export |private |static |final )*(?:const|let|var|val) +|let\(:)?\$?([\w$]+)(?:\)| *(?::[^=\n]+)?=(?!=)|(?<= \S+);?$)/;

/** Whether a path is that of a test in code, which may gain whole cases. */
export const takesTestCases = (path: string): boolean => isTest(path) && languageOf(path).holds === undefined;

/** What one statement of a test file is. A `helper` is any other function, class or value that it declares. */
export type TestPart =
  | { kind: 'case'; name?: string }
  | { kind: 'helper'; name: string }
  | { kind: 'annotation' | 'focus' | 'hook' | 'other'; name?: undefined };

/** `above` is what may mark it as a test from outside: a comment, or annotations that are statements of their own. */
export function testPartOf(node: SyntaxNode, above = ''): TestPart {
  if (nodesIn(node).some(({ role, text }) => role === 'call' && FOCUS.test(text))) return { kind: 'focus' };
  if (CASE_CALL.test(node.text) || isLoopOfCases(node)) return { kind: 'case' };
  let [marks, rest] = [above, node.text];
  for (let found = ANNOTATION.exec(rest); found; found = ANNOTATION.exec(rest))
    [marks, rest] = [`${marks}\n${found[0]}`, rest.slice(found[0].length)];
  if (rest === '') return { kind: 'annotation' };
  const defined = definedName(node, rest);
  const name = defined ?? VALUE.exec(rest)?.[1];
  if (name === undefined) return { kind: 'other' };
  if (MARKS_HOOK.test(marks)) return { kind: 'hook' };
  if (defined && (TEST_NAME.test(name) || MARKS_TEST.test(marks))) return { kind: 'case', name };
  return HOOK_NAME.test(name) ? { kind: 'hook' } : { kind: 'helper', name };
}

/** The function or class that a statement defines. Where no grammar says so, it is `void name(…) {`. */
function definedName(node: SyntaxNode, text: string): string | undefined {
  const definition = [node, ...node.children].find(
    ({ role }) => role === 'function' || role === 'class' || role === 'type',
  );
  const target = definition && targetOf(definition);
  return (
    target?.text ?? /^(?:[\w<>]+ +)+(?!(?:if|for|while|switch)\b)(\w+|`[^`]+`) *\([^()]*\)[\w\s]*\{/.exec(text)?.[1]
  );
}

function isLoopOfCases(node: SyntaxNode): boolean {
  const body = LOOP.test(node.text) ? nodesIn(node).find(isBlock) : undefined;
  const kinds = (body ? membersOf(body) : []).map((member) => testPartOf(member).kind);
  return kinds.includes('case') && kinds.every((kind) => kind === 'case' || kind === 'helper');
}
