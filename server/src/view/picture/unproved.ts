import { latestProof } from '../latest';
import type { QuotedLine } from '../unproved';
import type { PageData } from './facts';
import { button, html, htmlSection, prose, type Content, type Markup } from './markup';
import { statusIcon } from './shapes';

const MAX_LINES = 30;
const MAX_CHARACTERS = 300;

function entry({ file, line, fault, text }: QuotedLine, live: boolean): Markup {
  const place = html`<code>${file}:${line}</code>`;
  return html`<li class="item unproved">
    ${statusIcon('held')}
    <div>
      <p>${live ? button(place, { do: 'line', file, line }, 'link') : place} ${prose(fault, false)}</p>
      ${text && html`<pre>${text.slice(0, MAX_CHARACTERS)}</pre>`}
    </div>
  </li>`;
}

/** The changed lines that no test holds, and what could not be tried. */
export function unprovedLines({ state, unproved, live }: PageData): Content {
  const more = unproved.length - MAX_LINES;
  const notJudged = latestProof(state)?.notJudged ?? [];
  return [
    htmlSection('Unproved lines', [
      unproved.length > 0 &&
        html`<ul>
          ${unproved.slice(0, MAX_LINES).map((one) => entry(one, live))}
        </ul>`,
      more > 0 && html`<p class="quiet">…and ${more} more, in the record.</p>`,
    ]),
    htmlSection(
      'Not judged',
      notJudged.map((what) => html`<p class="quiet">${prose(what, false)}</p>`),
    ),
  ];
}
