import * as z from 'zod';
import { FORGE_KINDS, ROLES } from '../workflows/names';
import { address, command, list, lowerCased, path, pattern, configSection, text } from './config-parts/fields';
import { runtime } from './config-parts/runtime';
import { site } from './config-parts/site';

const registration = configSection(
  {
    file: path.describe('A file, folder or glob that may gain a registration.'),
    line: pattern.optional().describe('A regular expression that the added line must match.'),
    replace: z.boolean().default(false).describe('Whether the line may replace one that matches `line`.'),
  },
  'file',
).refine(({ line, replace }) => !replace || line !== undefined, {
  path: ['replace'],
  message: 'needs a `line` pattern that says which line may be replaced.',
});

const siteUrl = text.regex(
  /^https?:\/\/[^\s/@?#]+(\/[^\s?#]*)?$/,
  'must be an address such as `https://git.example.com`, with no password.',
);
const repoName = text.regex(/^[\w.-]+\/[\w.-]+$/, 'must be `owner/name`.');
const login = text.regex(/^@?[\w.-]+(\/[\w.-]+|\[bot\])?$/, 'must be one login, such as `octocat`.');
const hostedReviewer = configSection(
  {
    login: login.describe('The account that the app reviews as.'),
    ask: text.optional().describe('The comment that starts it, such as `@codex review`. Default: a review request.'),
  },
  'login',
);

const positive = z.number().positive('must be more than 0.');
// A timer overflows at 2^31 ms, and would then fire at once.
const seconds = positive.max(2_000_000, 'must be at most 2000000.').default(1800);

export const configSchema = configSection({
  version: z.literal(1).describe("The version of this file's format."),
  base: text.optional().describe("The branch that work starts from. Default: the repository's default branch."),
  source: list(path, 'Where the code lives.'),
  references: z
    .record(z.string().regex(/^[\w][\w.-]*$/), text)
    .default({})
    .describe('Read-only code outside the repository, by name. `woo` is cited as `@woo/…`.'),
  additive: configSection({
    register: list(registration, 'Files that may gain a registration.'),
    edit: list(path, 'Files that may change freely.'),
    protect: list(path, 'Paths that may neither change nor gain files. Beats `register` and `edit`.'),
  })
    .prefault({})
    .describe('Which existing files a change may touch.'),
  setup: command('Makes a fresh checkout runnable. What it changes is never committed.'),
  build: command('Regenerates tracked files after the implementer. They must be `edit` files.'),
  copy: list(path, 'Ignored files that a checkout needs. They are never committed.'),
  static: list(text, 'Commands that check the code without running it.'),
  tests: z
    .preprocess((value) => (lowerCased(value) === 'none' ? 'none' : value), text)
    .describe('The command that runs the tests, or `none`.'),
  test_report: path.optional().describe('A path or glob of the JUnit or TAP files that `tests` writes.'),
  known_failures: list(text, 'Tests that are red on the base. They are set aside, and the pull request says so.'),
  docs: configSection(
    {
      target: z.enum(['none', 'files', 'wordpress']).default('none').describe('Where the draft page goes.'),
      path: path.default('docs').describe('The folder for draft pages.'),
      url: address.optional().describe('For `wordpress`: the docs site.'),
      user: text.optional().describe('For `wordpress`: the account whose password is in LINECLEAR_DOCS_PASSWORD.'),
      type: text
        .regex(/^[\w-]+$/, 'must be a name from the REST API, such as `pages`.')
        .default('pages')
        .describe('For `wordpress`: the post type, by its name in the REST API.'),
    },
    'target',
  )
    .refine(({ target, url, user }) => target !== 'wordpress' || (url && user), {
      message: 'needs the `url` of the docs site and a `user` there, as its target is `wordpress`.',
    })
    .prefault({})
    .describe('The draft page that documents each change.'),
  forge: configSection(
    {
      kind: z
        .enum(FORGE_KINDS)
        .default('local')
        .describe('`local` leaves a branch in your repository. The others open a pull request.'),
      url: siteUrl.optional().describe("The site's address. Default: github.com, or that of the remote `origin`."),
      repo: repoName.optional().describe('The repository, as `owner/name`. Default: that of the remote `origin`.'),
      reviewer: login.optional().describe('The person, or `org/team`, who is asked to review.'),
      hosted_reviewers: list(hostedReviewer, 'Apps whose review of the very commit is required.'),
      ci: z.boolean().default(true).describe('Whether a hosted forge must show green CI.'),
      may_skip: list(text, 'Checks that may be skipped, by name. `*` stands for any text.'),
    },
    'kind',
  )
    .prefault({})
    .describe('Where a finished run is published.'),
  site: site.optional().describe('The WordPress site that tests and checks run on.'),
  board: configSection(
    {
      kind: z.enum(['folder', 'github', 'gitea', 'wordpress']).default('folder').describe('Where the requests are.'),
      url: siteUrl.optional().describe("The site's address. Default for issues: the forge's."),
      repo: repoName.optional().describe("The repository with the issues, as `owner/name`. Default: the forge's."),
      label: text.optional().describe('Only issues with this label are listed and triaged.'),
      user: text.optional().describe('The WordPress account whose application password is LINECLEAR_BOARD_PASSWORD.'),
    },
    'kind',
  )
    .prefault({})
    .describe('The request board.'),
  notices: configSection({
    product: text.optional().describe("The product's name, as customers know it. Default: the project's folder."),
    docs_url: text
      .refine((value) => /^https?:\/\/\S+$/.test(value) && URL.canParse(value), 'must be a URL.')
      .optional()
      .describe("Where a request's page is published. `{id}` stands for its id."),
    smtp: text
      .regex(
        /^smtps?:\/\/([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?\/?$/i,
        'must be such as `smtp://mail.example.com:587`, with no password.',
      )
      .optional()
      .describe('The mail server. `smtp://` must offer STARTTLS, and `smtps://` is TLS from the start.'),
    user: text.optional().describe('The mail account whose password is LINECLEAR_SMTP_PASSWORD.'),
    from: text
      .regex(/@/, 'must hold an address.')
      .optional()
      .describe('The sender, such as `Acme <help@example.com>`.'),
  })
    .prefault({})
    .describe('The notes that tell requesters that their request is done.'),
  notify: configSection({
    webhook: text
      .regex(/^https?:\/\/\S+$/, 'must be a URL.')
      .optional()
      .describe('Gets a POST of JSON. It is a secret: keep it in `config.local.yml` or LINECLEAR_NOTIFY_WEBHOOK.'),
    command: command('Gets the same JSON on standard input, and the text in LINECLEAR_MESSAGE.'),
  })
    .prefault({})
    .describe('How you are told that a person is needed.'),
  keep_proof: z
    .boolean()
    .default(true)
    .describe(
      'Whether the spec and the checks go on the branch. With false, they stay in the record and the pull request.',
    ),
  attempts: z.int().min(1, 'must be at least 1.').default(3).describe('Tries for each role, over the whole run.'),
  budget: configSection({
    stage_seconds: seconds.describe('The longest that one stage may take.'),
    mutants_seconds: z
      .number()
      .min(0, 'must be 0 or more.')
      .max(2_000_000, 'must be at most 2000000.')
      .default(300)
      .describe('The longest that the gate `mutants` tries faults. With 0 it tries none, and says so.'),
    ci_seconds: seconds.describe('The longest wait for CI.'),
    usd: positive.default(20).describe('The most that a run may cost, as its runtimes report it.'),
    work_usd: positive.default(100).describe('The most that the runs of one `lineclear work` may cost together.'),
  })
    .prefault({})
    .describe('Past these, a run stops.'),
  sandbox: z.boolean().default(true).describe('Whether agents, tests and checks run in the sandbox.'),
  allow: configSection({
    hosts: list(text, 'Hosts that commands may reach.'),
    sockets: list(text, 'Unix sockets that commands may use.'),
    read: list(text, 'Files and folders outside the checkout that commands may read.'),
    env: list(text, 'Names of environment variables that commands may read.'),
  })
    .prefault({})
    .describe('Widens the sandbox and the environment.'),
  review: configSection({
    same_vendor: z.boolean().default(false).describe("Whether the reviewer may be of the implementer's vendor."),
  })
    .prefault({})
    .describe('Who may review.'),
  runtimes: configSection(
    Object.fromEntries(['default', ...ROLES].map((role) => [role, runtime.optional()])) as Record<
      'default' | (typeof ROLES)[number],
      z.ZodOptional<typeof runtime>
    >,
  )
    .prefault({})
    .describe('The agent for each role, else `default`, else Claude Code.'),
});

export type Config = z.output<typeof configSchema>;
export type SiteConfig = z.output<typeof site>;
export type RuntimeConfig = z.output<typeof runtime>;
