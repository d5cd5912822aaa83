import { posix } from 'node:path';

export type Language = 'php' | 'js' | 'json' | 'python' | 'go' | 'c' | 'script' | 'ini' | 'yaml' | 'markup' | 'text';

const EXTENSIONS: Record<Language, string> = {
  php: 'php phtml inc module',
  js: 'js mjs cjs jsx ts mts cts tsx',
  json: 'json jsonc json5',
  python: 'py pyi',
  go: 'go kt kts swift scala groovy gradle',
  c: 'c h cc cpp hpp cs java rs dart css scss less',
  script: 'sh bash zsh rb pl r',
  ini: 'ini toml cfg conf properties',
  yaml: 'yml yaml neon',
  markup: 'xml html htm svg vue svelte twig csproj',
  text: '',
};

export function extensionOf(path: string): string {
  return posix.extname(path).slice(1).toLowerCase();
}

/** The family of syntax that a file is read in. */
export function languageOf(path: string): Language {
  const extension = extensionOf(path.replace(/\.dist$/, '')) || 'none';
  const languages = Object.keys(EXTENSIONS) as Language[];
  return languages.find((language) => EXTENSIONS[language].split(' ').includes(extension)) ?? 'text';
}

/** A name such as `ConnectionTest.php` or `test-email.js` may be a feature's, so there the `code` decides, if given. */
export function isTest(path: string, code?: string): boolean {
  if (/(^|\/)([Tt]ests?|specs?|__tests__|e2e)\/|[._](test|spec)\.\w+$/.test(path)) return true;
  return (
    /(^|\/)test[_-][^/]*$|[a-z]Test\.\w+$/.test(path) && (code === undefined || /assert|expect|TestCase/.test(code))
  );
}

/** Prose about the product, which the product does not load. */
export function isProse(path: string): boolean {
  return /(^|\/)(readme|changelog|changes|history|news)(\.(md|txt|rst))?$|^docs?\/.*\.(md|mdx|txt|rst)$/i.test(path);
}
