import type { Config } from '../model/config';
import type { SiteConfig } from '../model/config-schema';
import type { RunRole } from '../workflows/names';
import { codeList } from '../guidance/quote';

const HELPERS = `| Helper | Does |
|---|---|
| \`lc_same( $expected, $actual, $what )\`, \`lc_assert( $holds, $what )\` | Prints what was seen, or fails the check. \`lc_same\` compares with \`===\`. |
| \`lc_show( $label, $value )\`, \`lc_rows( $sql )\`, \`lc_log()\` | Prints a value, a query's rows or the error log, and gives it back. |
| \`lc_post( $fields )\`, \`lc_user( $role, $fields )\` | Makes a fixture, and gives its id. A post is published unless you say otherwise. |
| \`lc_get( $url_or_path, $options )\`, \`lc_request( $method, $url, $options )\` | A real request. Options: \`user\` (an id), \`form\`, \`json\`, \`headers\`. Gives \`->status\`, \`->headers\`, \`->body\` and \`->json\`, and follows no redirect. |
| \`lc_ajax( $action, $form, $options )\`, \`lc_rest( $method, $route, $data, $options )\` | The same, to admin-ajax.php and the REST API. \`lc_nonce( $action, $user )\` gives a nonce that they accept. |
| \`lc_mail()\`, \`lc_outgoing()\` | The mail (\`to\`, \`subject\`, \`message\`) and the outside requests (\`method\`, \`url\`, \`body\`) so far. |
| \`lc_stub_http( $url_start, $body, $status )\` | Answers for an outside service. |`;

const BROWSER = `For what scripts do, use the browser, and write no driver of your own. \`lc_browser( 'open', $url_or_path, $role_or_user_id )\` gives the status; with no user it is a visitor. Then \`( 'click', $selector )\`, \`( 'type', $selector, $text )\` (also for a \`<select>\`), \`( 'text', $selector )\`, \`( 'js', $expression )\`, and \`( 'picture' )\`, which gives a PNG's path. A selector is CSS or \`text=Save\`. Each step waits for a visible match and for the page's requests, and accepts dialogs. In another language, run \`lineclear-browser click SELECTOR\` and so on. A script error from the new code fails the check.`;

function verify({ mode, allow_hosts: hosts }: SiteConfig): string[] {
  return [
    `Checks run on a real WordPress site, with this checkout's code. Write them in PHP: the engine boots the site and then includes the check, so it loads nothing itself. A check in another language finds the site at \`$LINECLEAR_SITE_URL\`.`,
    mode === 'copy'
      ? 'The site is a throwaway twin, and is reset before each check, so clean nothing up. Try a check with `lineclear-site PATH/1.php`, and put `lineclear-site` before the test command too; that program is also at `$LINECLEAR_SITE`.'
      : "The site's own database is used. Options, and what `lc_post` and `lc_user` make, are put back after each check: remove all else that you make. Only the engine can run a check.",
    HELPERS,
    BROWSER,
    [
      "- Make your own posts, users and settings. The site's content is unknown to you, and its people's names are masked, so assert only on your fixtures.",
      '- A fatal, `exit`, `wp_die()`, or a PHP warning from the new code fails the check. Reach code that ends a request, or that reads a setting while WordPress boots, with a request.',
      '- The engine drops each new capability check, nonce check, escaping, sanitising and `prepare()` in turn, and some check must then fail. So also try a subscriber with a valid nonce, a wrong nonce, and a `<script>` value.',
      '- The engine traces who fires each hook. Let the product fire it: request the page, render the shortcode, save the post. Any way of firing it yourself is refused.',
      `- Mail is captured, and scheduled jobs wait until you request \`/wp-cron.php\`. Outside requests are refused${hosts.length > 0 ? `, but for ${codeList(hosts)}` : ''}.`,
    ].join('\n'),
  ];
}

const SCREENSHOTS = `Ask for a screenshot with an image whose address is a screen of the site, and whose title is a CSS selector:

~~~markdown
![The new setting](screenshot:/wp-admin/options-general.php?page=example "#example-form")
![The result](screenshot-after-2:/?name=example-page ".example-table")
![On a tab](screenshot:/wp-admin/admin.php?page=example "click text=Advanced; click .add-row; #rules")
~~~

The engine takes each in a browser, signed in as an administrator, and puts it in the page. Steps that start with \`click\` come first, for what lies on a tab or behind a button. With no selector it takes the whole window. \`screenshot-after-2\` runs the check of item 2 first, so that check's posts and settings are there. Take screens and selectors from the code. A login page, an error page or a blank picture is refused. Show each screen that the feature adds or changes.`;

export const BYPASS_ADVICE =
  'That passes even if the product never fires the hook. Drive the code that fires it: request the page with `lc_get`, send `lc_ajax` or `lc_rest`, save the post, or render the shortcode.';

export const GUARD_ADVICE = `Show each dropped guard at work, with an attempt that only that guard stops, and assert that nothing was changed or shown:
- A capability check or a permission callback: ask as a subscriber, who has a valid nonce of their own.
- A nonce check: ask as a user who is allowed, with a wrong nonce. A missing one is not enough.
- Escaping: store a title or value such as \`"><script>alert(1)</script>\` directly, past any sanitising, and read the page.
- Sanitising: send such a value, and read what was stored.
- \`prepare()\`: send \`x' OR '1'='1\`, or \`0 OR 1=1\` for a number, and count the rows.`;

export function describeTwin(role: RunRole, site: SiteConfig): string {
  const parts = {
    scope: [
      'Acceptance items are checked on a real WordPress site, through pages, AJAX, REST and mail, with fixtures of their own.',
      site.wordpress
        ? "The site is a new install. If you have the engine's tool `search`, use it: it gives a receipt that is ready to paste."
        : "If you have the engine's tools, use them: `search` gives a receipt that is ready to paste, and `schema` and `query` read the development site's database. The engine repeats no query, so a claim that rests on one is `unverified`.",
    ],
    implement: [
      'The tests and checks run on a real WordPress site, where a PHP warning or a script error from your code fails a check.',
      site.mode === 'copy' &&
        '`lineclear-site COMMAND…` runs a command, or a `.php` file, on a throwaway twin of it, with this checkout loaded. Run the test suite that way. That program is also at `$LINECLEAR_SITE`.',
    ],
    verify: verify(site),
    document: [SCREENSHOTS],
    review: [
      'In the evidence, lines that start with `[site]` come from the engine. `Path:` shows how WordPress reached each new listener.',
    ],
  };
  return parts[role].filter(Boolean).join('\n\n');
}

export const describeDocsSite = (role: RunRole): string =>
  role === 'document'
    ? 'The engine delivers the page to a WordPress site as a draft. Use no raw HTML. To propose a new text for a page that is live, give its name as `slug:` in front matter.'
    : '';

/** Both, for a prompt that is shown outside a run. */
export function describeSitesTo(role: RunRole, { site, docs }: Config): string {
  return [site && describeTwin(role, site), docs.target === 'wordpress' && describeDocsSite(role)]
    .filter(Boolean)
    .join('\n\n');
}
