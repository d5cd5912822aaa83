import { posix } from 'node:path';
import { isAssignment, unquoted, type Words } from './shell-lines';

export type Language = 'php' | 'javascript' | 'python';

/** `unfit` needs a browser, a container or a service, waits for changes, or rewrites files. */
export type Purpose = 'install' | 'static' | 'tests' | 'unfit';

export interface Tool {
  purpose: Purpose;
  language?: Language;
  /** Which word names it. */
  at: number;
}

const TOOLS: [Purpose, Language | undefined, RegExp][] = [
  [
    'unfit',
    undefined,
    /^(docker|docker-compose|wp-env|karma|playwright|cypress|wdio|zuul|airtap|testem|behat|infection|stryker|codecov|(php-)?coveralls|phpcbf|codecept run (acceptance|functional)|wp-scripts (test-(e2e|playwright)|format)) |^(npm(@\S*)?|pnpm|yarn|composer) audit /,
  ],
  [
    'unfit',
    undefined,
    /^((php-cs-fixer fix|rector)(?!.* --dry-run)|pint(?!.* --test)|(ruff format|black|isort)(?!.* --check)|((vue-)?tsc|prettier)( \S+)* -w) /,
  ],
  ['install', 'javascript', /^((npm|pnpm|bun) (ci|clean-install|install|i)|yarn( install)?) (-\S+ )*$/],
  ['install', 'php', /^composer (-\S+ )*(install|update|i) /],
  ['install', 'python', /^pip3? install /],
  [
    'tests',
    'javascript',
    /^(_?mocha|jest|vitest|ava|tap|tape|uvu|jasmine|borp|qunit|lab|bun test|(node|tsx) (\S+ )*--test|(wp|react)-scripts test(-unit-js)?) /,
  ],
  ['tests', 'php', /^((simple-)?phpunit|pest|paratest|codecept run|artisan test) /],
  ['tests', 'python', /^(pytest|unittest) /],
  [
    'static',
    'javascript',
    /^(eslint|oxlint|xo|(semi|ts-)?standard|jshint|stylelint|tsd|dtslint|tstyche|knip|flow|svelte-check|(vue-)?tsc (\S+ )*--noEmit|prettier (\S+ )*(--check|-c|-l|--list-different)|biome (check|ci|lint)|dprint check|wp-scripts lint-\S+) /,
  ],
  ['static', 'php', /^(phpcs|phpstan|psalm|phan|phpmd|parallel-lint|php-cs-fixer|pint|ecs|rector) /],
  ['static', 'python', /^(ruff|flake8|mypy|pylint|pyright|pycodestyle|black|isort) /],
];

/** Programs that start the program which they are given. */
const LAUNCHER =
  /^(npx|bunx|pnpm|yarn|cross-env|env|time|dotenv|nyc|c8|istanbul|xvfb-run|node|php|python[\d.]*|uvx?|poetry|coverage)$/;
const CHANGES_OR_WAITS = /^--(fix|write|apply|apply-unsafe|watch|watchAll|browser|ui)(=true)?$/;

export const programName = (word: string): string => posix.basename(unquoted(word)).replace(/\.(phar|[cm]?js)$/, '');

/** The well-known program that a command runs, if it runs one. */
export function toolOf(words: Words): Tool | undefined {
  const start = words.findIndex((word) => !isAssignment(word));
  if (words.some((word) => CHANGES_OR_WAITS.test(word))) return { purpose: 'unfit', at: start };
  const isLaunched =
    LAUNCHER.test(programName(words[start] ?? '')) && !/^(add|install|global)$/.test(words[start + 1] ?? '');
  for (let at = start; at < (isLaunched ? words.length : start + 1); at++) {
    const line = `${[programName(words[at] ?? ''), ...words.slice(at + 1)].join(' ')} `;
    const found = TOOLS.find(([, , form]) => form.test(line));
    if (found) return { purpose: found[0], language: found[1], at };
  }
  return undefined;
}

/** What a script is for, by its name alone. */
export function purposeOfName(name: string): Purpose | undefined {
  const has = (words: RegExp): boolean => name.split(/[^a-z\d]+/i).some((word) => words.test(word));
  if (has(/^(build|install|setup|prepare|clean|engines|licenses?)$/)) return undefined;
  if (has(/^(e2e|browsers?|sauce|watch|deno|bun|bench|benchmark|release|publish|deploy|audit)$/)) return 'unfit';
  if (has(/^(\w*lint|types?|typecheck|typescript|tsc|style|cs|sniff|analy[sz]e|static)$/)) return 'static';
  if (has(/^(tests?|unit|spec)$/)) return 'tests';
  return has(/^check$/) ? 'static' : undefined;
}
