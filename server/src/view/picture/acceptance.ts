import type { CheckRun } from '../../record/verdict';
import type { PageData, PageItem } from './facts';
import { output } from './findings';
import { button, html, prose, htmlSection, type Content, type Markup } from './markup';
import { statusIcon } from './shapes';

const VARIANTS: Record<CheckRun['variant'], string> = {
  base: 'without the change',
  head: 'with the change',
  unplugged: 'with its registration taken out',
  hollow: 'with its new code commented out',
};

/** Failing is what an ordinary item's check must do anywhere but on the head. */
const isWanted = ({ kind }: PageItem, { variant, passed }: CheckRun): boolean =>
  passed === (variant === 'head' || kind === 'unchanged');

function resultOf(item: PageItem, check: PageData['checks'][number]): string {
  if (!isWanted(item, check)) return check.passed ? 'passes, and must fail' : 'fails, and must pass';
  if (check.faulted) return 'proves nothing';
  return check.passed ? 'passes' : 'fails, as it must';
}

function evidence(item: PageItem, check: PageData['checks'][number], live: boolean): Markup {
  const { variant, capture, faulted } = check;
  return html`<details
    id="item-${item.number}-${variant}"
    name="item-${item.number}"
    ${variant === 'head' && html`open`}
  >
    <summary>
      ${statusIcon(isWanted(item, check) && !faulted ? 'clear' : 'failed')}<span
        ><b>${variant}</b> ${resultOf(item, check)}</span
      >
    </summary>
    <div class="capture">
      <p class="quiet">
        What the check printed ${VARIANTS[variant]}
        ${live && button('Raw output', { do: 'read', file: capture }, 'link')}
      </p>
      ${output(check.output || '(nothing)')}
    </div>
  </details>`;
}

function card(item: PageItem, { checks, live }: PageData): Markup {
  const own = Object.keys(VARIANTS).flatMap((variant) =>
    checks.filter((check) => check.item === item.number && check.variant === variant),
  );
  const unproved = item.kind === 'manual' ? 'Nothing checks this: try it before you merge.' : 'Not checked yet.';
  return html`<li class="item">
    <span class="number">${item.number}</span>
    <div>
      <p>${prose(item.text, live)}</p>
      ${own.length > 0 ? html`<div class="variants">${own.map((check) => evidence(item, check, live))}</div>` : html`<p class="quiet">${statusIcon(item.kind === 'manual' ? 'held' : 'ahead')} ${unproved}</p>`}
    </div>
  </li>`;
}

/** The page's section of acceptance items, each with what its check did on every variant. */
export function acceptance(facts: PageData): Content {
  const cards = facts.items.map((item) => card(item, facts));
  return htmlSection('Acceptance', [
    cards.length > 0 &&
      html`<ol class="items">
        ${cards}
      </ol>`,
  ]);
}
