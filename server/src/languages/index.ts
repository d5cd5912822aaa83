import { posix } from 'node:path';
import { go } from './go';
import { java } from './java';
import { javascript, tsx, typescript } from './javascript';
import type { Language } from './language';
import { blade, php } from './php';
import { python } from './python';
import { ruby } from './ruby';
import { rust } from './rust';
import { shell } from './shell';
import { plainText, withoutGrammar } from './without-grammar';
import { yaml } from './yaml';

/** The languages that are read with a grammar. A new one is a module of this folder, and an entry here. */
export const LANGUAGES: Language[] = [shell, javascript, typescript, tsx, python, php, blade, go, ruby, java, rust];

export const CHECK_EXTENSIONS = LANGUAGES.flatMap(({ checks }) => checks?.extensions ?? []);

// Where two name one extension the later wins, so a new grammar takes over from a reader that has none.
const all = [...withoutGrammar, yaml, ...LANGUAGES];
const byExtension = new Map(all.flatMap((one) => one.extensions.split(' ').map((extension) => [extension, one])));

/** By the extension, as of `a.php`, `a.blade.php` or `a.xml.dist`. With none, by the `#!` line of `source`. */
export function languageOf(path: string, source = ''): Language {
  const name = posix.basename(path.toLowerCase(), '.dist');
  const [, ...extensions] = name.split('.');
  const shebang = extensions.length === 0 && /^#!.*/.exec(source)?.[0];
  if (shebang) return all.find((language) => language.shebang?.test(shebang)) ?? plainText;
  return byExtension.get(extensions.slice(-2).join('.')) ?? byExtension.get(extensions.at(-1) ?? '') ?? plainText;
}

/** `tests/a.json`, `a.test.js` or `a_test.go`. */
const TEST_PATH =
  /(^|\/)(tests?|specs?|__tests__|e2e|fixtures|testdata|__snapshots__|__fixtures__)\/|[._](test|spec)\.\w+$/i;
/** `test-email.js`, `ab-test.js` or `ConnectionTest.php`, each of which may be a feature's name. */
const TEST_LIKE_NAME = /(^|\/)[Tt]est([_-][^/]*|s?\.\w+)$|(-test|-spec|[a-z]Test)\.\w+$/;
const TEST_CODE = /assert|expect|TestCase|\b(describe|it|test)\s*\(\s*['"`]/;

/** Whether a file is a test, or serves one. Where the name leaves it open, `source` decides, if it is given. */
export function isTest(path: string, source?: string): boolean {
  if (TEST_PATH.test(path) || languageOf(path).testFile?.test(path)) return true;
  return TEST_LIKE_NAME.test(path) && (source === undefined || TEST_CODE.test(source));
}
