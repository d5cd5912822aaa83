import assert from 'node:assert/strict';
import { newSymbolsOf } from '../../server/src/gates/additive/new-symbols';
import { registrationFault } from '../../server/src/gates/additive/registration';

const newSymbols = newSymbolsOf(
  Object.entries({
    'src/csv.js': "const fs = require('fs');\nexport function toCsv() {}\nexport const config = {};\n",
    'src/class-connector-hide-expired.php':
      "<?php\nclass Hide_Expired {\n\tpublic $slug = 'expiry';\n\tpublic function boot() {}\n}\n",
    'app/exporter.py': 'def export_all():\n    pass\n',
  }).map(([path, code]) => ({ path, code, isNew: true })),
  ['src/index.js', 'app/main.py'],
);

/** `«…»` is added and `‹…›` removed. */
function faultIn(path, marked, entries = []) {
  const before = marked.replace(/«[^]*?»|[‹›]/g, '');
  const after = marked.replace(/‹[^]*?›|[«»]/g, '');
  return registrationFault(path, Buffer.from(before), Buffer.from(after), entries, newSymbols);
}

const php = (body) => ['a.php', `<?php\nnamespace App;\n\nclass Plugin {\n\tfunction boot() {\n${body}\n\t}\n}\n`];
const js = (text) => ['a.js', `${text}\n`];
const py = (text) => ['a.py', `${text}\n`];
const count = [{ line: 'ruleCount = \\d+', replace: true }];
const use = [{ line: '\\.use\\(', replace: false }];

const HONEST = {
  'a PHP statement': php('\t\told();\n«\t\t( new Hide_Expired() )->register();\n»\t\tmore();'),
  'a statement over several lines, like the one before it': php(
    "\t\tadd(\n\t\t\t'a'\n\t\t);\n«\t\tadd(\n\t\t\tHide_Expired::class\n\t\t);\n»",
  ),
  'a comment and a blank line with it': php(
    "\t\told();\n«\n\t\t// Don't show them; return early.\n\t\tHide_Expired::boot();\n»",
  ),
  'a guard around it': php(
    "«\t\tif ( class_exists( 'Hide_Expired' ) ) {\n\t\t\tHide_Expired::boot();\n\t\t}\n»\t\told();",
  ),
  'a callback': php(
    "\t\told();\n«\t\tadd_filter( 'q', function ( $q ) {\n\t\t\treturn Hide_Expired::apply( $q );\n\t\t} );\n»",
  ),
  'an entry that re-aligns the rest': php(
    "\t\t$a = array(\n\t\t\t'a' «           »=> A::class«,\n\t\t\t'hide-expired' => Hide_Expired::class,»\n\t\t);",
  ),
  'a slug from which a loader makes the file name': php("\t\t$a = [\n\t\t\t'posts',\n«\t\t\t'hide-expired',\n»\t\t];"),
  'a slug that the new class gives itself': php("\t\t$a = [ 'posts'«, 'expiry'» ];"),
  'an append': php('\t\t$all[] = new Old();\n«\t\t$all[] = new Hide_Expired();\n»'),
  'an arm of a match': php(
    "\t\treturn match ($a) {\n\t\t\t'a' => new Old(),\n«\t\t\t'b' => new Hide_Expired(),\n»\t\t};",
  ),
  'a use and an entry': [
    'a.php',
    '<?php\nuse App\\Old;\n«use App\\Hide_Expired;\n»\nreturn [Old::class«, Hide_Expired::class»];\n',
  ],
  'a require and a call': [
    'a.php',
    "<?php\nold();\n«require_once __DIR__ . '/class-connector-hide-expired.php';\nHide_Expired::boot();\n»",
  ],
  'a require alone': ['a.php', "<?php\nrequire 'a.php';\n«require 'class-connector-hide-expired.php';\n»"],
  'a line in a PHP template': [
    'a.php',
    "<ul>\n<li>It's <?php old(); ?></li>\n«<li><?php Hide_Expired::boot(); ?></li>\n»</ul>\n",
  ],
  'an import and an entry in a one-line list': js(
    "import a from './a.js';\n«import b from './csv.js';\n»\nexport const all = [a«, b»];",
  ),
  'a first entry': js("«import { toCsv } from './csv.js';\n»export default {« toCsv »};"),
  'a require in an entry': js("module.exports = {\n  a: require('./a')«,\n  b: require('./csv')»\n};"),
  'a require and a call, with no semicolons': js(
    "const a = require('./a')\n«const b = require('./csv')\n»\nuse(a)\n«use(b)\n»run()",
  ),
  'a name added to an import': js("import { a«, toCsv» } from './all.js';\nuse(a);\n«use(toCsv);\n»"),
  'an import of something old that it needs': js(
    "«import path from 'node:path';\n»old();\n«load(path.resolve('csv.js'));\n»",
  ),
  'a re-export': js("export * from './a.js';\n«export * from './csv.js';\n»"),
  'an import alone': js("import './a.js';\n«import './csv.js';\n»"),
  'a list that a formatter breaks up': js('const all = [«\n  »a,‹ ›«\n  »b«,\n  toCsv,\n»];'),
  'a case': js(
    'switch (a) {\n  case 1:\n    return one();\n«  case 2:\n    return toCsv();\n»  default:\n    throw bad;\n}',
  ),
  'an entry with a method': js('const all = {\n  a,\n«  b(rows) {\n    return toCsv(rows);\n  },\n»};'),
  'old patterns and templates around it': js(
    "const a = /['(]/.test(`${b ? `{` : '}'}`);\n«use(toCsv);\n»const c = a / 2;",
  ),
  'an element in JSX': [
    'a.jsx',
    "const a = (\n  <Routes>\n    <p>It's</p>\n«    <Route element={<Csv />} />\n»  </Routes>\n);\n",
  ],
  'a typed list': ['a.ts', "«import { toCsv } from './csv';\n»const all: Record<string, Format> = { a«, toCsv» };\n"],
  'a final newline': ['a.js', 'old();«\nuse(toCsv);\n»'],
  CRLF: ['a.js', 'old();\r\n«use(toCsv);\r\n»more();\r\n'],
  'an LF line in a CRLF file with a byte order mark': ['a.js', '\uFEFFold();\r\n«use(toCsv);\n»more();\r\n'],
  'a Python import and call': py(
    'from . import a«, exporter»\n\ndef boot():\n    a.go()\n«    exporter.go()\n»\nboot()',
  ),
  'a Python import in brackets': py('from app import (\n    a,\n«    exporter,\n»)'),
  'a Python tuple': py('APPS = (\n    "app.a",\n«    "app.exporter",\n»)'),
  'a Python dict': py('«from app.exporter import export_all\n»ALL = {"a": a«, "b": export_all»}'),
  'a Python route': py(
    '@app.get("/")\ndef a():\n    return 1\n«\n@app.get("/b")\ndef b():\n    return export_all()\n»',
  ),
  'a JSON entry': ['a.json', '{\n  "all": [\n    { "a": 1 }«,\n    {\n      "a": "./csv.js"\n    }»\n  ]\n}\n'],
  'a YAML entry': ['a.yml', 'all:\n- name: a # first\n  on: true\n«- name: csv\n  on: true\n»more: 1\n'],
  'a YAML key': ['a.yml', 'services:\n  a: ~\n«  b:\n    class: Hide_Expired\n»'],
  'a TOML key': ['a.toml', '[scripts]\na = "app.a:main"\n«b = "app.exporter:main"\n»\n[other]\nb = 1\n'],
  'an XML element': [
    'a.xml',
    '<all>\n  <one id="a"/>\n«  <one id="b">\n    <class>Hide_Expired</class>\n  </one>\n»</all>\n',
  ],
  'a line of text': ['plugins.txt', 'a\n«csv\n»b\n'],
  'a Go call': [
    'a.go',
    'package a\n\nimport (\n\t"a/old"\n«\t"a/csv"\n»)\n\nfunc init() {\n\told.Use()\n«\tcsv.Use()\n»}\n',
  ],
  'a Rust module': ['a.rs', 'mod a;\n«mod csv;\n»fn all() -> Vec<F> {\n    vec![a::f«, csv::f»]\n}\n'],
  'one more branch of a dispatch': js(
    "function f(kind) {\n  if (kind === 'a') return a();\n«  if (kind === 'csv') return toCsv();\n»  throw bad;\n}",
  ),
  'a choice under its own condition': js("let write = a;\n«if (kind === 'csv') write = toCsv;\n»write();"),
  'a list that builds on the old one': js('let all = [a];\n«all = [...all, toCsv];\n»run(all);'),
  'a new member': js("module.exports = { a };\n«module.exports.csv = require('./csv');\n»"),
  'a new key of a map': js("all.set('a', a);\n«all.set('csv', toCsv);\n»"),
  'an arrow in a list of them': js('const all = [\n  x => a(x),\n«  x => toCsv(x),\n»];'),
  'a variable that only another function has': [
    'a.php',
    '<?php\nfunction a() { $f = 1; }\nfunction b() {\n«\t$f = new Hide_Expired();\n»\told();\n}\n',
  ],
  'a member of a union': ['a.ts', "export type Kind =\n  | 'a'\n«  | 'csv'\n»  | 'b';\n"],
  'a Python tuple with no brackets': py('ALL = a, b«, export_all»'),
  'a Python import that lint is told to leave': py('import app.a\n«import app.exporter  # noqa: F401\n»'),
  'the first entry of a YAML key': ['a.yml', 'all:«\n  - csv»\nmore: 1\n'],
  'the first entry of an empty YAML list': ['a.yml', 'all:‹ []›«\n  - csv»\n'],
  'a file that a shell reads': ['a.sh', '. ./a.sh\n«. ./csv.sh\n»main\n'],
  'an import and an element in Vue': [
    'a.vue',
    "<script setup>\n«import Csv from './Csv.vue';\n»</script>\n<template>\n  <A />\n«  <Csv />\n»</template>\n",
  ],
  'beside a pattern after a condition': js('if (x) /\\(/.test(y);\n«use(toCsv);\n»'),
  'beside a pattern after a block, with a quote in it': js("function a() {}\n/['{]/.test(y);\n«use(toCsv);\n»b('}');"),
  'beside a URL in JSX text': ['a.jsx', 'const a = (<p>See https://example.com/a (or not)</p>);\n«use(toCsv);\n»'],
  'beside an emoticon in JSX text': ['a.tsx', 'const a = <p>Q & A :(</p>;\n«use(toCsv);\n»'],
  'beside a query in JSX text': ['a.tsx', 'const a = <p>(https://a.com/?b=1&c=2)</p>;\n«use(toCsv);\n»'],
  'beside a Ruby here-document': ['a.rb', "def a\n  b <<~SQL\n    it's (open\n  SQL\n«  Csv.register\n»end\n"],
  'beside Ruby literals': ['a.rb', "A = %q(it's [)\nB = /[(\"]/\n=begin\n(\n=end\n«require_relative 'csv'\n»"],
  'beside a here-document of a shell': ['a.sh', "cat <<END\nit's (open\nEND\n«. ./csv.sh\n»"],
  'beside a Python f-string with its own quotes inside': py('a = f"{b["("]}"\n«export_all()\n»'),
  'beside a PHP string with quotes inside': php('\t\t$a = "{$b["("]}";\n«\t\tHide_Expired::boot();\n»'),
  'beside a Rust lifetime and a raw string': [
    'a.rs',
    'fn a<\'a>(b: &\'a str) {\n    c(r#"(""#);\n«    csv::boot();\n»}\n',
  ],
  'beside valid code that the grammar cannot read': [
    'a.ts',
    "export type * from './a';\ninterface A<in out T> { a: T }\nconst all = [\n  a,\n«  toCsv,\n»];\n",
  ],
  'below a type that the grammar cannot read': [
    'a.ts',
    "let a: import('a').A<'b', []>;\n«use(toCsv);\n»export default a;\n",
  ],
  'beside a long sum': js(`const a = ${"'a' +\n".repeat(5000)}'b';\n«use(toCsv);\n»`),
  'a line of a template, above one like it': [
    'a.php',
    '<?php if ( $a ) : ?>\n«<li><?php Hide_Expired::boot(); ?></li>\n»<li><?php old(); ?></li>\n<?php endif; ?>\n',
  ],
  'the last line under a condition of a template': [
    'a.php',
    '<?php if ( $a ) : ?>\n<li><?php old(); ?></li>\n«<li><?= Hide_Expired::boot() ?></li>\n»<?php else : ?>\n<p>None</p>\n<?php endif; ?>\n<hr>\n',
  ],
  'a PHP case': php(
    "\t\tswitch ( $a ) {\n\t\t\tcase 'a':\n\t\t\t\told();\n\t\t\t\tbreak;\n«\t\t\tcase 'b':\n\t\t\t\tHide_Expired::boot();\n\t\t\t\tbreak;\n»\t\t}",
  ),
  'a PHP trait': ['a.php', '<?php\nclass A {\n\tuse Old;\n«\tuse Hide_Expired;\n»}\n'],
  'a PHP property': ['a.php', '<?php\nclass A {\n\tprivate $a;\n«\tprivate Hide_Expired $b;\n»}\n'],
  'a Python case': py('match a:\n    case "a":\n        return a()\n«    case "b":\n        return export_all()\n»'),
  'a Go case': [
    'a.go',
    'package a\nfunc a() {\n\tswitch b {\n\tcase 1:\n\t\treturn c()\n«\tcase 2:\n\t\treturn csv.New()\n»\t}\n}\n',
  ],
  'a case of a shell': ['a.sh', 'case $1 in\n  a) old ;;\n«  csv) ./csv.sh ;;\n»esac\n'],
  'a Ruby case': ['a.rb', "case a\nwhen 'a' then Old.new\n«when 'b'\n  Csv.new\n»end\n"],
  'one more declarator': js("const a = require('./a'),\n«  b = require('./csv'),\n»  c = 1;\n«use(b);\n»"),
  'a second member of a union': ['a.ts', "type Kind = 'a'« | 'csv'»;\n"],
  'a method with a decorator': [
    'a.ts',
    "class A {\n  @Get('a')\n  a() {}\n«\n  @Get('b')\n  b() {\n    return toCsv();\n  }\n»}\n",
  ],
  'a Rust module with an attribute': ['a.rs', 'mod a;\n«#[cfg(unix)]\nmod csv;\n»'],
  'a Java import and call': [
    'A.java',
    'import a.Old;\n«import a.Csv;\n»class A {\n  void a() {\n«    add(new Csv());\n»  }\n}\n',
  ],
  'a Kotlin import and entry': ['a.kt', 'import a.Old\n«import a.Csv\n»\nval all = listOf(\n  Old(),\n«  Csv(),\n»)\n'],
  'a C include and call': ['a.c', '#include "a.h"\n«#include "csv.h"\n»void a() {\n  old();\n«  csv_boot();\n»}\n'],
  'a C# case': ['a.cs', 'switch (a) {\n  case 1:\n    return Old();\n«  case 2:\n    return Csv.Make();\n»}\n'],
  'a style sheet': ['a.scss', "@use 'a';\n«@use 'csv';\n»\na { color: red; }\n"],
  'an entry of JSON with comments': ['a.json', '// All\n["a"«, "csv"»,]\n'],
  'a replaced count in a file that cannot be read': ['a.yml', '{{ if a }}\nb: [\nruleCount = ‹7›«8»\n', count],
  'a replaced count': [...js('const ruleCount = ‹7›«8»;\nold();'), count],
  'a link in a chain that `line` admits': [
    ...js("«import b from './csv.js';\n»app\n  .use(a)\n«  .use(b)\n»  .listen();"),
    use,
  ],
  'a statement that `line` admits': [...js('app.use(a);\n«app.use(b);\n»'), use],
};

const FAULTY = {
  'a return after it': [js('function f() {\n«  toCsv(); return;\n»  old();\n}'), /too many/],
  'a return of it': [php('«\t\treturn Hide_Expired::boot();\n»\t\told();'), /`return`/],
  'a return in its guard': [js('function f() {\n«  if (toCsv()) return;\n»  old();\n}'), /`return`/],
  'a Python return in its guard': [py('def f():\n«    if export_all():\n        return\n»    old()'), /`return`/],
  'an exit': [js('«toCsv() && process.exit(0);\n»old();'), /`exit`/],
  'a die': [php('«\t\tHide_Expired::boot() or die();\n»\t\told();'), /`die`/],
  'a removed hook': [php("«\t\tremove_action( 'init', Hide_Expired::old() );\n»\t\told();"), /`remove_action`/],
  'a comma operator': [js('old();\n«toCsv(), all.clear();\n»'), /logic/],
  'two registrations': [js('old();\n«use(toCsv);\nalso(toCsv);\n»'), /too many/],
  'two imports': [js("«import b from './csv.js';\nimport { toCsv } from './csv.js';\n»old();"), /too many/],
  'an import that it does not need': [js("«import './patch.js';\n»old();\n«use(toCsv);\n»"), /does not need/],
  'an import over an old name': [py('from old import run\n«from exporter import run\n»run()'), /new meaning to `run`/],
  'nothing new': [js('old();\n«disableAuth();\n»'), /names nothing/],
  'something new only in a comment': [js('old();\n«disableAuth(); // toCsv\n»'), /names nothing/],
  'a name that the new file only imports': [js("old();\n«fs.rmSync('a');\n»"), /names nothing/],
  'a name that the old file has too': [js('const config = {};\n«config.debug = true;\n»'), /names nothing/],
  "a new class's method name": [php('«\t\tOld::boot();\n»\t\told();'), /names nothing/],
  'old code commented out': [js('«use(toCsv); /*\n»old();\n«*/\n»'), /Old code/],
  'old code in a string': [py('«export_all("""\n»old()\n«""")»'), /Old code/],
  'old code under a new condition': [js('«if (toCsv())\n»old();'), /Old code/],
  'old code under a PHP condition': [php('«\t\tif ( Hide_Expired::on() ):\n»\t\told();\n«\t\tendif;\n»'), /Old code/],
  'old code pushed out of its condition': [js('if (a)\n«  toCsv();\n»  old();'), /Old code/],
  'old code in a new callback': [js('«toCsv(() => {\n»old();\n«});»'), /Old code/],
  'old Python under a new condition': [py('def f():\n    a()\n«if export_all():\n»    old()'), /Old code/],
  'a decorator on old code': [py('«@export_all\n»def old():\n    pass'), /Old code/],
  'a function that steals a decorator': [py('@login\n«def b(): export_all()\n»def old():\n    pass'), /Old code/],
  'a line that runs into the old one': [js('a()\n«toCsv() ||\n»old()'), /Old code/],
  'a new branch': [js('if (a) {\n  old();\n}« else {\n  toCsv();\n}»'), /Old code/],
  'a case that takes an old label': [
    js('switch (a) {\n  case 1:\n«  case 3:\n    return toCsv();\n»  case 2:\n    return old();\n}'),
    /falls through/,
  ],
  'a statement in an old line': [js('old();« toCsv();»'), /shares a line/],
  'a call around an old value': [js('const a = «toCsv(»old()«)»;'), /Old code/],
  'an argument': [js('check(user«, toCsv»);'), /argument/],
  'a second condition': [js('if (allowed«, toCsv») old();'), /Old code/],
  'an edit beside it': [js('const limit = ‹5›«50»;\n«use(toCsv);\n»'), /limit = 5/],
  'a changed string': [js("say('a« »b');\n«use(toCsv);\n»"), /Old code/],
  'a replaced entry': [js('const all = [a, ‹b›«toCsv»];'), /Old code/],
  'entries in another order': [js('const all = [‹a, ›b«, a, toCsv»];'), /Old code/],
  'a key that overrides an old one': [js("const all = { a: old«, 'a': toCsv» };"), /overrides/],
  'an assignment that overrides an old one': [js('exports.a = old;\n«exports.a = toCsv;\n»'), /overrides/],
  'a parameter that is overwritten': [
    ['a.php', '<?php\nfunction f($user) {\n«\t$user = Hide_Expired::admin();\n»}\n'],
    /overrides/,
  ],
  'a variable that is overwritten further in': [
    js('let a = load();\nif (b) {\n«  a = toCsv;\n»  go();\n}'),
    /overrides/,
  ],
  'a member that an old literal has': [js("const all = { a: old };\n«all['a'] = toCsv;\n»"), /existing `all.a`/],
  'new exports in place of the old': [js('exports.a = old;\n«module.exports = toCsv;\n»'), /overrides/],
  'an old key of a map': [js("all.set('a', old);\n«all.set('a', toCsv);\n»"), /overrides/],
  'an old key among pairs': [js("const all = new Map([['a', a]«, ['a', toCsv]»]);"), /overrides/],
  'a declaration that hides an old name': [js('function f() {\n«  const old = toCsv;\n»  old();\n}'), /overrides/],
  'a patched built-in': [js('«console.log = toCsv;\n»old();'), /overrides/],
  'a patched module': [py('import auth\n«auth.check = export_all\n»'), /overrides/],
  'a branch that takes an old value': [
    js("function f(k) {\n«  if (k === 'a') return toCsv();\n»  if (k === 'a') return a();\n}"),
    /`return`/,
  ],
  'the new code as a mere condition': [php('«\t\tif ( Hide_Expired::on() ) $this->limit = 0;\n»'), /something else/],
  'a second deed behind it': [php("«\t\tHide_Expired::boot() && update_option( 'a', 1 );\n»"), /something else/],
  'a log line': [js("«console.log('csv');\n»old();"), /something else/],
  'a return in capitals': [php('«\t\tRETURN Hide_Expired::boot();\n»\t\told();'), /`RETURN`/],
  'a reply that ends the request': [php('«\t\twp_send_json( Hide_Expired::all() );\n»\t\told();'), /cuts off/],
  'a dequeued script': [php('«\t\twp_dequeue_script( Hide_Expired::OLD );\n»'), /removes/],
  'a comment that silences an old line': [js('«// @ts-ignore\n»old();\n\n«use(toCsv);\n»'), /tools/],
  'a comma that JSON does not allow': [['a.json', '["a"«, "csv",»]'], /syntax error/],
  'a second YAML document': [['a.yml', 'a: 1\n«---\ncsv: 1\n»'], /Old code/],
  'a YAML key that overrides an old one': [['a.yml', 'a: old\n«a: csv\n»'], /overrides/],
  'a YAML key that takes old entries': [['a.yml', 'a:\n  - one\n«csv:\n»  - two\n'], /Old code/],
  'a section that takes old keys': [['a.ini', '[a]\nx = 1\n«[csv]\n»y = 2\n'], /Old code/],
  'markup commented out': [['a.html', '«<script src="csv.js"></script><!--\n»<p>Old</p>\n'], /Old code/],
  'logic of its own': [js('«if (toCsv) {\n  a();\n  b();\n}\n»old();'), /logic/],
  "a line above 'use strict'": [js("«require('./csv');\n»'use strict';\nold();"), /strict/],
  'a removed comment': [js('‹// Keep this.\n›old();\n«use(toCsv);\n»'), /comment/],
  'a comment that turns lint off': [js('«/* eslint-disable */\n»old();\n«use(toCsv);\n»'), /tools/],
  'reformatting elsewhere': [js('a(« »1);\n\nold();\n«use(toCsv);\n»'), /reformatted/],
  'new line endings throughout': [['a.js', 'a();‹\r›\nb();‹\r›\n«use(toCsv);\n»'], /line endings/],
  'only a comment': [js('«// toCsv\n»old();'), /no registration/],
  'an open bracket': [js('«toCsv(\n»old();'), /syntax error/],
  'deep nesting': [js(`«toCsv${'(a'.repeat(900)}${')'.repeat(900)};\n»`), /nests/],
  'a syntax error in it': [php("\t\t$a = [\n\t\t\t'a'\n«\t\t\t'hide-expired'\n»\t\t];"), /syntax error/],
  'a change to code that the grammar cannot read': [
    ['a.ts', "export type * from './‹a›«b»';\n«use(toCsv);\n»"],
    /Old code/,
  ],
  'a syntax error beside code that the grammar cannot read': [
    ['a.ts', "export type * from './a';\n«use(toCsv;\n»"],
    /syntax error/,
  ],
  'a condition over old code, below code that the grammar cannot read': [
    ['a.tsx', 'const a = <p>?b=1&c=2</p>;\n«if (toCsv())\n»old();\n'],
    /Old code/,
  ],
  'a file that cannot be read': [['a.kt', 'fun a() {\n«  Csv.boot()\n»'], /never closed/],
  'a line in a here-document': [['a.rb', 'a <<~SQL\n  select 1\n«  from csv\n»SQL\n'], /Old code/],
  'an edit of JSX text beside it': [['a.jsx', 'const a = <p>https://a.com/‹a›«b»</p>;\n«use(toCsv);\n»'], /Old code/],
  'old JSX in a new element': [['a.jsx', 'const a = (\n<p>\n«<Csv>\n»<Old />\n«</Csv>\n»</p>\n);\n'], /Old code/],
  'a method that steals a decorator': [
    ['a.ts', 'class A {\n  @Auth()\n«  b() { toCsv(); }\n»  a() {}\n}\n'],
    /Old code/,
  ],
  'a module that steals an attribute': [['a.rs', '#[cfg(test)]\n«mod csv;\n»mod a;\n'], /Old code/],
  'a Ruby guard clause': [['a.rb', 'def a\n«  return if Csv.on?\n»  old\nend\n'], /`return`/],
  'a new branch in a shell': [['a.sh', 'if a; then\n  old\n«else\n  ./csv.sh\n»fi\n'], /governs/],
  'an argument in a shell': [['a.sh', '. ./a.sh« csv»\n'], /argument/],
  'a namespace over old code': [['a.php', '<?php\n«namespace Hide_Expired;\n»old();\n'], /governs/],
  'a PHP key that overrides an old one': [php('\t\t$a = [ \'a\' => 1«, "a" => Hide_Expired::class» ];'), /overrides/],
  'a PHP member that is overwritten': [php('\t\t$this->a = 1;\n«\t\t$this->a = new Hide_Expired();\n»'), /overrides/],
  'a case that an old one has': [
    js("switch (a) {\n«  case 'a':\n    return toCsv();\n»  case 'a':\n    return old();\n}"),
    /overrides/,
  ],
  'a JSON key that overrides an old one': [['a.json', '{ "a": 1«, "a": "csv"» }'], /overrides/],
  'a TOML key that overrides an old one': [['a.toml', '[a]\nb = 1\n«b = "csv"\n»'], /overrides/],
  'a second declarator': [js('old();\n«const a = toCsv, b = clear();\n»'), /logic/],
  'old Kotlin under a new condition': [['a.kt', 'fun a() {\n«  if (Csv.on())\n»  old()\n}\n'], /Old code/],
  'a return in C': [['a.c', 'void a() {\n«  if (csv_on()) return;\n»  old();\n}\n'], /`return`/],
  'a line that `line` does not admit': [[...js('app.use(a);\n«load(toCsv);\n»'), use], /does not match/],
  'a return behind a line that `line` admits': [
    [...js('function f() {\n«  app.use(b); return;\n»  old();\n}'), use],
    /too many/,
  ],
  'a condition in a line that `line` admits': [[...js('«if (app.use(b))\n»old();'), use], /Old code/],
  'two lines that `line` admits': [[...js('app\n«  .use(a)\n  .use(b)\n»  .listen();'), use], /Old code/],
  'a replaced line without `replace`': [[...js('app.use(‹a›«b»);'), use], /Old code/],
  'more behind a replaced line': [[...js('const ruleCount = ‹7;›«8; process.exit();»'), count], /Old code/],
  'a replaced line commented out': [[...js('«// »const ruleCount = 7;'), count], /Old code/],
  'another line replaced too': [[...js('const ruleCount = ‹7›«8»;\nconst b = ‹1›«2»;'), count], /const b/],
};

describe('a registration', () => {
  for (const [name, [path, marked, entries]] of Object.entries(HONEST))
    it(`may be ${name}`, async () => assert.equal(await faultIn(path, marked, entries), undefined));

  for (const [name, [[path, marked, entries], reason]] of Object.entries(FAULTY))
    it(`is refused for ${name}`, async () =>
      assert.match((await faultIn(path, marked, entries))?.message ?? 'passed', reason));

  it('is refused at the line of the fault', async () => {
    assert.equal((await faultIn(...js('a();\nb();\n«other();\n»c();'))).line, 3);
  });

  it('is found in a list of 20,000 entries', async () => {
    const entries = Array.from({ length: 20_000 }, (_, index) => `  e${index},\n`).join('');
    assert.equal(await faultIn(...js(`const all = [\n«  toCsv,\n»${entries}];`)), undefined);
  });
});
