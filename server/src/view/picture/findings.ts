import type { Finding } from '../../record/verdict';
import { button, html, prose, type Markup } from './markup';

const MAX_FINDINGS = 20;
const MAX_CHARACTERS = 3000;

function finding({ file, line, message, capture }: Finding, live: boolean, linked: boolean): Markup {
  const [first = '', ...rest] = message.slice(0, MAX_CHARACTERS).split('\n');
  const place = file !== undefined && html`<code>${file}${line !== undefined && `:${line}`}</code>`;
  return html`<li>
    ${place && linked ? button(place, { do: 'line', file, line }, 'link') : place} ${prose(first, linked)}
    ${live && capture !== undefined && button('Raw output', { do: 'read', file: capture }, 'link')}
    ${rest.length > 0 && output(rest.join('\n'))}
  </li>`;
}

/** It scrolls, so the keyboard must be able to reach it. */
export function output(text: string): Markup {
  return html`<pre tabindex="0">${text}</pre>`;
}

/** The lines of findings on earlier work may have moved, so those are not `linked`. */
export function findingList(findings: readonly Finding[], live: boolean, linked = live): Markup {
  const more = findings.length - MAX_FINDINGS;
  return html`<ul class="findings">
    ${findings.slice(0, MAX_FINDINGS).map((one) => finding(one, live, linked))}
    ${more > 0 && html`<li>…and ${more} more, in the record.</li>`}
  </ul>`;
}
