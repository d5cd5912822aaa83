import { posix } from 'node:path';
import * as z from 'zod';
import { ROLES } from '../record/names';
import { messageOf } from './errors';
import { isMapping, lowerKeys } from './yaml';

const text = z.string().trim().min(1, 'is empty. Give it a value, or remove it.');
const path = text.refine(
  (value) => !/^(\.\.(\/|$)|\/|~(\/|$)|[a-z]:)/i.test(posix.normalize(value.replaceAll('\\', '/'))),
  'leaves the project. Give a path inside it, relative to the folder that holds `.lineclear/`.',
);
const pattern = text.superRefine((value, context) => {
  try {
    new RegExp(value);
  } catch (error) {
    context.addIssue({ code: 'custom', message: `is not a valid pattern. ${messageOf(error)}.` });
  }
});

const lower = (value: unknown): unknown => (typeof value === 'string' ? value.trim().toLowerCase() : value);
const isNone = (value: unknown): boolean => lower(value) === 'none' || value === false;

/** One value may stand for a list of one, and `none` for an empty list. */
const toList = (value: unknown): unknown => (isNone(value) ? [] : [value].flat().filter((entry) => entry !== null));
const list = <Entry extends z.ZodType>(
  entry: Entry,
  description: string,
): z.ZodDefault<z.ZodPreprocess<z.ZodArray<Entry>>> =>
  z
    .preprocess(toList, z.array(entry).meta({ type: ['array', 'string', 'null'] }))
    .default([])
    .describe(description);
const command = (description: string): z.ZodOptional<z.ZodPreprocess<z.ZodOptional<z.ZodString>>> =>
  z
    .preprocess((value) => (isNone(value) ? undefined : value), text.optional())
    .optional()
    .describe(description);

/** Keys match in any letter case, and an empty key is one that is not set. A bare word stands for the key `main`. */
function entries(value: unknown, main?: string): unknown {
  const mapping = lowerKeys(main !== undefined && typeof value === 'string' ? { [main]: value } : value);
  if (!isMapping(mapping)) return mapping;
  const set = Object.entries(mapping).filter(([, entry]) => entry !== null);
  return Object.fromEntries(
    set.map(([key, entry]) => [key, key === 'kind' || key === 'target' ? lower(entry) : entry]),
  );
}

function section<Shape extends z.ZodRawShape>(
  shape: Shape,
  main?: string,
): z.ZodPreprocess<z.ZodObject<Shape, z.core.$strict>> {
  const object = z.strictObject(shape, {
    error: ({ code }) => (code === 'unrecognized_keys' ? Object.keys(shape).join() : undefined),
  });
  return z.preprocess(
    (value) => entries(value, main),
    main === undefined ? object : object.meta({ type: ['object', 'string'] }),
  );
}

const registration = section(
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

const agent = {
  model: text.optional().describe("The model, by this runtime's name for it."),
  vendor: text.optional().describe('Who makes the model. The reviewer must be of another vendor than the implementer.'),
  env: z
    .preprocess(toList, z.array(text).meta({ type: ['array', 'string'] }))
    .optional()
    .describe('Names of further variables that this agent alone gets, such as its key.'),
  hosts: z
    .preprocess(toList, z.array(text).meta({ type: ['array', 'string'] }))
    .optional()
    .describe('Further hosts that this agent alone may reach.'),
  state: z
    .preprocess(
      toList,
      z
        .array(text.regex(/^(~?\/|[a-zA-Z]:[\\/])./, 'must be a folder of its own, from `~/` or from the root.'))
        .meta({ type: ['array', 'string'] }),
    )
    .optional()
    .describe('Folders where this agent keeps its sign-in. It alone may read and write them.'),
};
const agentKeys = (...more: string[]): { error(issue: { code?: string }): string | undefined } => ({
  error: ({ code }) => (code === 'unrecognized_keys' ? ['kind', ...more, ...Object.keys(agent)].join() : undefined),
});
const runtime = z.preprocess(
  (value) => entries(value, 'kind'),
  z.discriminatedUnion('kind', [
    z
      .strictObject(
        { kind: z.enum(['claude-code', 'codex', 'opencode']).describe('The agent to start.'), ...agent },
        agentKeys(),
      )
      .meta({ type: ['object', 'string'] }),
    z.strictObject(
      {
        kind: z.literal('command').describe('Any other agent: a program that reads the prompt and prints its answer.'),
        command: z
          .array(z.string())
          .min(1, 'is empty. Give the program and its arguments.')
          .describe('The program and its arguments. No shell reads them.'),
        ...agent,
      },
      agentKeys('command'),
    ),
  ]),
);

const siteUrl = text.regex(
  /^https?:\/\/[^\s/@?#]+(\/[^\s?#]*)?$/,
  'must be an address such as `https://git.example.com`, with no password.',
);
const repoName = text.regex(/^[\w.-]+\/[\w.-]+$/, 'must be `owner/name`.');
const login = text.regex(/^@?[\w.-]+(\/[\w.-]+|\[bot\])?$/, 'must be one login, such as `octocat`.');
const hostedReviewer = section(
  {
    login: login.describe('The account that the app reviews as.'),
    ask: text.optional().describe('The comment that starts it, such as `@codex review`. Default: a review request.'),
  },
  'login',
);

const address = text
  .regex(/^https?:\/\/[^\s/@?#]+(\/[^\s?#]*)?$/i, 'must be an address such as `https://dev.local`, with no password.')
  .refine((url) => !/^https?:/i.test(url) || URL.canParse(url), 'is not a valid address.');
const site = section({
  path: text.describe('The folder that holds wp-load.php.'),
  url: address.describe('Its home address. A site with any other is refused.'),
  start: command('Starts the site when it is down. A site of Local needs none.'),
  php: text.optional().describe("Its PHP program. Default: Local's for this site, else `php`."),
  mode: z
    .preprocess(lower, z.enum(['copy', 'in-place']))
    .default('copy')
    .describe('`copy` works on a throwaway twin. `in-place` uses its own database.'),
  allow_hosts: list(
    text.toLowerCase().regex(/^(\*\.)?[\w.-]+(:\d+)?$/, 'must be a host, such as `api.example.com`.'),
    'Outside hosts that WordPress may reach in tests and checks.',
  ),
  health: list(
    text.regex(/^https?:\/\/[\w.-]+(:\d{1,5})?([/?]\S*)?$/, 'must be an address.'),
    'Addresses of outside services to probe. They never block.',
  ),
  mysqld: text.optional().describe("The twin's database server. Default: Local's, else `mariadbd` or `mysqld`."),
  chromium: text.optional().describe('The browser for screenshots. Default: Chromium, Chrome, Edge or Brave.'),
});

const positive = z.number().positive('must be more than 0.');
// A timer overflows at 2^31 ms, and would then fire at once.
const seconds = positive.max(2_000_000, 'must be at most 2000000.').default(1800);

export const configSchema = section({
  version: z.literal(1).describe("The version of this file's format."),
  base: text.optional().describe("The branch that work starts from. Default: the repository's default branch."),
  source: list(path, 'Where the code lives.'),
  references: z
    .record(z.string().regex(/^[\w][\w.-]*$/), text)
    .default({})
    .describe('Read-only code outside the repository, by name. `woo` is cited as `@woo/…`.'),
  additive: section({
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
    .preprocess((value) => (lower(value) === 'none' ? 'none' : value), text)
    .describe('The command that runs the tests, or `none`.'),
  test_report: path.optional().describe('A path or glob of the JUnit or TAP files that `tests` writes.'),
  known_failures: list(text, 'Tests that are red on the base. They are set aside, and the pull request says so.'),
  docs: section(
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
  forge: section(
    {
      kind: z
        .enum(['local', 'github', 'gitea'])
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
  board: section(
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
  notices: section({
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
  notify: section({
    webhook: text
      .regex(/^https?:\/\/\S+$/, 'must be a URL.')
      .optional()
      .describe('Gets a POST of JSON. It is a secret: keep it in `config.local.yml` or LINECLEAR_NOTIFY_WEBHOOK.'),
    command: command('Gets the same JSON on standard input, and the text in LINECLEAR_MESSAGE.'),
  })
    .prefault({})
    .describe('How you are told that a person is needed.'),
  attempts: z.int().min(1, 'must be at least 1.').default(3).describe('Tries for each role, over the whole run.'),
  budget: section({
    stage_seconds: seconds.describe('The longest that one stage may take.'),
    ci_seconds: seconds.describe('The longest wait for CI.'),
    usd: positive.default(20).describe('The most that a run may cost, as its runtimes report it.'),
    work_usd: positive.default(100).describe('The most that the runs of one `lineclear work` may cost together.'),
  })
    .prefault({})
    .describe('Past these, a run stops.'),
  sandbox: z.boolean().default(true).describe('Whether agents, tests and checks run in the sandbox.'),
  allow: section({
    hosts: list(text, 'Hosts that commands may reach.'),
    sockets: list(text, 'Unix sockets that commands may use.'),
    env: list(text, 'Names of environment variables that commands may read.'),
  })
    .prefault({})
    .describe('Widens the sandbox and the environment.'),
  review: section({
    same_vendor: z.boolean().default(false).describe("Whether the reviewer may be of the implementer's vendor."),
  })
    .prefault({})
    .describe('Who may review.'),
  runtimes: section(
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
