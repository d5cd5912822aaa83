import type { Finding } from '../../record/verdict';
import type { Offer } from '../actions';
import { needOf } from '../need';
import type { PageData } from './facts';
import { findingList } from './findings';
import { button, html, prose, type Content, type Markup } from './markup';

function option({ label, action }: Offer, index: number, live: boolean, isLeading: boolean): Markup {
  return html`<li>
    <span class="number" aria-hidden="true">${index + 1}</span>${prose(label, live)}
    ${live && button(html`Choose<span class="spoken"> option ${index + 1}</span>`, action, isLeading ? 'primary' : 'secondary')}
  </li>`;
}

/** The callers under an asked file are prose, with places to open, and no command's output. */
const lineByLine = ({ file, message }: Finding): Finding[] =>
  message.split('\n').map((line, index) => (index === 0 ? { file, message: line } : { message: `↳ ${line.trim()}` }));

/** What a stopped run asks of a person. */
export function callout({ state, live }: PageData): Content {
  const need = needOf(state);
  if (!need) return false;
  const { headline, advice, reason, findings, options, offers } = need;
  const leading = options.length > 0 && !state.stop?.asks ? -1 : 0;
  const buttons = offers.map(({ label, action }, index) =>
    button(label, action, index === leading ? 'primary' : 'secondary'),
  );
  return html`<section class="callout ${state.status === 'blocked' ? 'failed' : 'held'}">
    <h2>${headline}<span>: ${advice}.</span></h2>
    ${findings.length > 0 ? findingList(state.stop?.asks ? findings.flatMap(lineByLine) : findings, live) : html`<p>${prose(reason, live)}</p>`}
    ${
      options.length > 0 &&
      html`<ol class="options">
        ${options.map((one, index) => option(one, index, live, leading < 0))}
      </ol>`
    }
    ${live && buttons.length > 0 && html`<div class="buttons">${buttons}</div>`}
  </section>`;
}
