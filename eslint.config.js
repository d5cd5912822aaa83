import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** Matches when the node at `path` is `process.env`. */
const isEnv = (path) => `[${path}.object.name='process'][${path}.property.name='env']`;
const OWN_ENVIRONMENT_CHANGES = [
  `AssignmentExpression${isEnv('left')}`,
  `AssignmentExpression${isEnv('left.object')}`,
  `UnaryExpression[operator='delete']${isEnv('argument.object')}`,
  `CallExpression[callee.property.name=/^(assign|set|de(fine|lete)Propert(y|ies))$/]${isEnv('arguments.0')}`,
  "CallExpression[callee.property.name='loadEnvFile']",
  // An alias could be changed unseen.
  `VariableDeclarator[id.type='Identifier']${isEnv('init')}`,
  "VariableDeclarator[init.name='process'] Property[key.name='env']",
  'ImportDeclaration[source.value=/^(node:)?process$/] ImportSpecifier[imported.name=/^(env|loadEnvFile)$/]',
];

const RESTRICTED = [
  {
    selector: "CallExpression[callee.name='realpathSync']",
    message: "Use `realpathSync.native`. Like git, it resolves a name's case, and Windows' short names.",
  },
  {
    selector: "ImportDeclaration[source.value='zod'][importKind='value'] ImportSpecifier[imported.name='z']",
    message: "Write `import * as z from 'zod'`. With `{ z }` all of zod is bundled, and loaded at each start.",
  },
  ...OWN_ENVIRONMENT_CHANGES.map((selector) => ({
    selector,
    message: "Give the child its own `env`. A change to this process's environment reaches every later child.",
  })),
];

/** A command in a message, such as "Run `lineclear init`." or "To go on: lineclear resume". */
const TYPED_COMMAND = '/^(?![^]*overwrites)[^]*(`|: )lineclear [a-z]/';
const TYPED_COMMANDS = [`Literal[value=${TYPED_COMMAND}]`, `TemplateElement[value.cooked=${TYPED_COMMAND}]`].map(
  (selector) => ({
    selector,
    message: 'An editor user has the palette. Name the command through system/command-names.ts.',
  }),
);

export default defineConfig(
  { ignores: ['dist', '.components', '.vscode-test', '**/node_modules'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['test/**'], languageOptions: { globals: globals.mocha } },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['client/src/**/*.ts', 'server/src/**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      'max-lines-per-function': ['error', 99],
      'no-restricted-syntax': ['error', ...RESTRICTED],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ['server/src/**/*.ts'],
    // Help, prompts and the text of files are the same for every interface.
    ignores: [
      'server/src/cli/*-commands.ts',
      'server/src/{guidance,app/schedule}/**',
      'server/src/model/config-schema.ts',
      'server/src/wordpress/setup/guidance.ts',
      'server/src/system/command-names.ts',
    ],
    rules: { 'no-restricted-syntax': ['error', ...RESTRICTED, ...TYPED_COMMANDS] },
  },
);
