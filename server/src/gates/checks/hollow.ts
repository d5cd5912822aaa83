import { extensionOf, languageOf } from '../additive/languages';

type Wrap = (code: string) => string;

const between =
  (open: string, close: string): Wrap =>
  (code) =>
    // Where the code holds the closing mark, the comment opens again right after it.
    `${open}\n${code.replaceAll(close, () => close + open)}\n${close}\n`;

const slashStar = between('/*', '*/');
export const byLine: Wrap = (code) => `${code.replace(/^/gm, '# ')}\n`;

const WRAPS: [extensions: string, wrap: Wrap][] = [
  ['js mjs cjs jsx ts mts cts tsx go c h cc cpp hpp cs java kt kts swift scala groovy rs dart', slashStar],
  ['py pyi', (code) => `r'''\n${code.replaceAll(/'{3,}/g, (quotes) => `''' r"${quotes}" r'''`)}\n'''\n`],
  ['sh bash zsh', (code) => `: <<'LINECLEAR_HOLLOW'\n${code}\nLINECLEAR_HOLLOW\n`],
  ['rb', (code) => `__END__\n${code}`],
  ['pl pm', (code) => `1;\n__END__\n${code}`],
  ['lua', between('--[=====[', ']=====]')],
  ['r ex exs jl ps1', byLine],
  ['vue svelte', between('<!--', '-->')],
  ['twig jinja jinja2 j2 njk', between('{#', '#}')],
  ['hbs handlebars', between('{{!--', '--}}')],
];

/**
 * `kept`, then `code` in a form that does nothing. Its lines stay as they are wherever the language allows,
 * so that a search for `^class Feature` still finds it. Undefined for data, which is not run.
 */
export function hollowed(path: string, kept: string, code: string): string | undefined {
  const start = kept === '' || kept.endsWith('\n') ? kept : `${kept}\n`;
  if (path.endsWith('.blade.php')) return start + between('{{--', '--}}')(code);
  if (languageOf(path) === 'php') {
    // No comment can hold both `?>` and `*/`.
    const isOpen = kept.lastIndexOf('<?') > kept.lastIndexOf('?>');
    return `${start}${isOpen ? '' : '<?php '}__halt_compiler();\n${code}`;
  }
  const shebang = /^#!.*/.exec(kept || code)?.[0] ?? '';
  const program = /\b(node|python|ruby|perl|php|bash|sh)/.exec(shebang)?.[1] ?? '';
  const extension = extensionOf(path) || ({ node: 'js', python: 'py', ruby: 'rb', perl: 'pl' }[program] ?? program);
  const lead = start || (shebang && `${shebang}\n`);
  if (extension === 'php') return `${lead}${kept ? '' : '<?php '}__halt_compiler();\n${code}`;
  const wrap = WRAPS.find(([extensions]) => extensions.split(' ').includes(extension))?.[1];
  return wrap && lead + wrap(code);
}
