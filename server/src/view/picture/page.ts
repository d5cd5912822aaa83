import { createHash } from 'node:crypto';
import { acceptance } from './acceptance';
import { callout } from './callout';
import type { PageData } from './facts';
import { output } from './findings';
import { header } from './header';
import { gates, personActions, review, sentBack } from './history';
import { html, Markup, htmlSection, type Content } from './markup';
import { STYLE } from './style';
import { track } from './track';
import { unprovedLines } from './unproved';

function activity({ activity: lines }: PageData): Content {
  return htmlSection('Agent activity', [lines.length > 0 && output(lines.join('\n'))]);
}

function screenshots({ screenshots: all }: PageData): Content {
  const figures = all.map(
    ({ alt, source }) =>
      html`<figure>
        <img src="${source}" alt="${alt || 'A screenshot'}" />
        <figcaption class="quiet">${alt}</figcaption>
      </figure>`,
  );
  return htmlSection('Screenshots', figures);
}

/** The parts of the run's page, for the editor's panel and for a saved file alike. */
export function picture(facts: PageData): Content[] {
  return [
    header,
    callout,
    track,
    unprovedLines,
    activity,
    acceptance,
    screenshots,
    review,
    sentBack,
    personActions,
    gates,
  ].map((part) => part(facts));
}

const hashOf = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;

/** A whole page that can load nothing, and runs no script but the one given. */
export function page(title: string, body: Content, script?: string): string {
  const scripts = script === undefined ? '' : `; script-src ${hashOf(script)}`;
  const policy = `default-src 'none'; img-src data:; style-src ${hashOf(STYLE)}${scripts}`;
  // Put together by hand, since a formatter's spaces would change what the hashes cover.
  const [style, code] = [`<style>${STYLE}</style>`, script === undefined ? '' : `<script>${script}</script>`];
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        ${new Markup(style)}
      </head>
      <body>
        <main>${body}</main>
        <p class="spoken" role="status"></p>
        ${new Markup(code)}
      </body>
    </html>`.source;
}
