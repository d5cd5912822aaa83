import { stripVTControlCharacters } from 'node:util';
import type { Action } from '../actions';
import { splitAtCitations } from '../prose';

/** HTML that this program wrote. Any other value is escaped on its way into a page. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | undefined | Content[];

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  if (content === false || content === undefined) return '';
  return stripVTControlCharacters(String(content)).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

export function html(strings: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(strings.map((text, index) => text + sourceOf(values[index])).join(''));
}

export function button(label: Content, action: Action, look: 'primary' | 'secondary' | 'link' = 'secondary'): Markup {
  return html`<button class="${look}" data-action="${JSON.stringify(action)}">${label}</button>`;
}

/** Text of an agent or a requester. In the editor, its citations open their lines. */
export function prose(text: string, live: boolean): Markup {
  const pieces = splitAtCitations(text).map(({ text: part, code, cites }) => {
    const shown = code || cites ? html`<code>${part}</code>` : part;
    return cites && live ? button(shown, { do: 'line', ...cites }, 'link') : shown;
  });
  return html`<span class="prose">${pieces}</span>`;
}

/** A part of the page under its heading, or nothing when it is empty. */
export function htmlSection(title: string, parts: Content[]): Content {
  return (
    parts.some(Boolean) &&
    html`<section>
      <h2>${title}</h2>
      ${parts}
    </section>`
  );
}
