import { html, type Markup } from './markup';

/** The state of a gate, which the page draws as a railway signal. No two states differ by colour alone. */
export type SignalState = 'clear' | 'failed' | 'not-applicable' | 'judging' | 'ahead' | 'held';

export const SIGNAL_LABELS: Record<SignalState, string> = {
  clear: 'clear',
  failed: 'failed',
  'not-applicable': 'not applicable',
  judging: 'being judged',
  ahead: 'not reached',
  held: 'needs a person',
};

const SIGNS: Record<SignalState, string> = {
  clear: 'M-3.2 .2l2.2 2.3 4.2-4.7',
  failed: 'M-2.6-2.6l5.2 5.2m0-5.2-5.2 5.2',
  'not-applicable': 'M-3 0h6',
  judging: 'M0-3.4a3.4 3.4 0 1 1-3.4 3.4',
  ahead: '',
  held: 'M0-3.4v3.8m0 2.9v.1',
};

const iconCircle = (aspect: SignalState): Markup => html`<circle r="7" /><path class="sign" d="${SIGNS[aspect]}" />`;

export function statusIcon(aspect: SignalState): Markup {
  return html`<svg class="lamp ${aspect}" viewBox="-8 -8 16 16" aria-hidden="true">${iconCircle(aspect)}</svg>`;
}

/** A railway signal, whose arm is raised when the gate is clear. */
export function signalIcon(aspect: SignalState): Markup {
  return html`<svg class="signal ${aspect}" viewBox="-24 -21 48 46" aria-hidden="true">
    <path class="post" d="M0 0V25" />
    <g class="arm">
      <path d="M5-3H23V3H5Z" />
      <path class="band" d="M18-3V3" />
    </g>
    ${iconCircle(aspect)}
  </svg>`;
}

export const TRAIN = html`<svg class="train" viewBox="0 0 44 22" aria-hidden="true">
  <path d="M1 1h16v2.4h-1.5V7H30V3.6L29 1.5h6l-1 2.1V7h2a4 4.5 0 0 1 4 4.5V15l4 5h-6v-3H2.5V3.4H1Z" />
  <path class="window" d="M5.5 4.5h7v4.5h-7Z" />
  <circle cx="10" cy="17" r="4.3" />
  <circle cx="22" cy="18.3" r="3" />
  <circle cx="31" cy="18.3" r="3" />
</svg>`;
