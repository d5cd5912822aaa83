import { aspectOf, verdictsOf } from '../latest';
import type { Stage } from '../../workflows/names';
import { describeVerdict, type Verdict } from '../../record/verdict';
import type { PageData } from './facts';
import { findingList } from './findings';
import { button, html, prose, htmlSection, type Content, type Markup } from './markup';
import { SIGNAL_LABELS, statusIcon } from './shapes';
import { stagesOf } from '../../workflows';

/** The page's section that lists each time that work was sent back. */
export function sentBack({ state, live }: PageData): Content {
  const returns = state.sentBack.map(
    ({ stage, to, gate, findings }, index) =>
      html`<div class="return" id="back-${index}" tabindex="-1">
        <h3><span aria-hidden="true">↺</span> <code>${gate ?? stage}</code> sent it back to ${to}</h3>
        ${findingList(findings, live, false)}
      </div>`,
  );
  return htmlSection('Sent back', returns);
}

export function personActions({ state, answers, live }: PageData): Content {
  const said = [
    ...answers.map((answer) => `Decided: ${answer}`),
    ...(state.approved ?? []).map((file) => `Approved an edit of \`${file}\`.`),
    ...(state.status === 'declined' ? [`Declined it: ${state.stop?.reason || 'no reason was given.'}`] : []),
    ...state.waived.map((file) => `Waived \`${file}\` for this run.`),
    ...[...new Set(state.byHand)].map((file) => `Changed \`${file}\` by hand.`),
  ];
  return htmlSection('What a person did', [
    said.length > 0 &&
      findingList(
        said.map((message) => ({ message })),
        live,
      ),
  ]);
}

export function review({ state, live }: PageData): Content {
  const turn = state.standing.review;
  if (turn?.answer.kind !== 'review') return false;
  const { verdict, findings } = turn.answer.review;
  const marked = findings.map((one) => ({
    ...one,
    message: `${one.severity === 'nit' ? 'Nit' : 'Blocking'}: ${one.message}`,
  }));
  const reviewer = [turn.agent.vendor, turn.agent.model].filter(Boolean).join(', ');
  return htmlSection('Review', [
    html`<p>
      ${verdict === 'approve' ? 'Approved' : 'Changes asked for'} by ${reviewer}, at
      <code>${turn.work.slice(0, 12)}</code>.
    </p>`,
    findings.length > 0 && findingList(marked, live),
  ]);
}

function verdictDetails(verdict: Verdict, live: boolean): Content {
  if (verdict.outcome === 'failed') return findingList(verdict.findings, live);
  if (verdict.outcome === 'not-applicable')
    return html`<span class="quiet">${prose(describeVerdict(verdict), live)}</span>`;
  const { evidence, capture, disclosures = [] } = verdict;
  return html`${prose(evidence, live)}
  ${live && capture !== undefined && button('Raw output', { do: 'read', file: capture }, 'link')}
  ${disclosures.map((text) => html`<p class="notice">${prose(text, live)}</p>`)}`;
}

function rows({ state, live }: PageData, stage: Stage): Markup[] {
  const verdicts = verdictsOf(state, stage);
  return verdicts.map(
    ({ gate, verdict }, index) =>
      html`<tr id="${stage}-${gate}" tabindex="-1">
        ${index === 0 && html`<th scope="rowgroup" rowspan="${verdicts.length}" class="quiet">${stage}</th>`}
        <th scope="row">
          ${statusIcon(aspectOf(verdict))} ${gate}<span class="spoken">: ${SIGNAL_LABELS[aspectOf(verdict)]}</span>
        </th>
        <td>${verdictDetails(verdict, live)}</td>
      </tr>`,
  );
}

export function gates(facts: PageData): Content {
  const groups = stagesOf(facts.state)
    .map((stage) => rows(facts, stage))
    .flatMap((group) =>
      group.length > 0
        ? html`<tbody>
            ${group}
          </tbody>`
        : [],
    );
  return htmlSection('What each gate saw', [
    groups.length > 0 &&
      html`<table>
        ${groups}
      </table>`,
  ]);
}
