import type { GateName } from '../../../server/src/workflows/stages';
import { oneLine } from '../../../server/src/view/prose';
import {
  describeFinding,
  describeVerdict,
  type CheckRun,
  type Finding,
  type Verdict,
} from '../../../server/src/record/verdict';
import type { Row } from './row';
import { withoutBackticks } from './text';

const MAX_FINDINGS = 50;

/** A row that shows the start of some text, and opens all of it. */
export function textRow(key: string, text: string, look: Row['look'], name: string, file?: string): Row {
  return {
    key,
    label: withoutBackticks(oneLine(text)),
    tooltip: text.slice(0, 2000),
    look,
    opens: { name, text, file },
  };
}

/** The row above these opens the whole list. */
export function findingRows(findings: readonly Finding[], name: string): Row[] {
  return findings
    .slice(0, MAX_FINDINGS)
    .map((finding, index) =>
      textRow(`finding-${index}`, describeFinding(finding), 'failed', `${name}-${index + 1}.txt`, finding.capture),
    );
}

/** Failing is what a check should do without the feature, so these rows say what happened and pass no verdict. */
function checkRow({ item, variant, passed, capture }: CheckRun, index: number): Row {
  const description = `${passed ? 'passes' : 'fails'} on ${variant}`;
  const opens = { name: `item-${item}-${variant}.txt`, text: `Item ${item} ${description}.`, file: capture };
  return { key: `check-${index}`, label: `item ${item}`, description, look: 'output', opens };
}

/** The sidebar's row for one gate's verdict, with its findings and check runs below it. */
export function gateRow({ gate, verdict }: { gate: GateName; verdict: Verdict }): Row {
  const said = describeVerdict(verdict);
  const row = { key: gate, label: gate, description: withoutBackticks(oneLine(said)), tooltip: said.slice(0, 2000) };
  const name = `${gate}.txt`;
  if (verdict.outcome === 'not-applicable')
    return { ...row, look: 'skipped', opens: { name, text: `${gate}: ${said}` } };
  if (verdict.outcome === 'failed' && verdict.asks)
    return { ...row, look: 'escalated', opens: { name, text: `${gate}: asks for an approval\n\n${said}` } };
  const checks = (verdict.checks ?? []).map(checkRow);
  if (verdict.outcome === 'failed') {
    const children = [...findingRows(verdict.findings, gate), ...checks];
    return { ...row, look: 'failed', opens: { name, text: `${gate}: failed\n\n${said}` }, children };
  }
  const { disclosures = [], capture } = verdict;
  return {
    ...row,
    look: 'passed',
    opens: { name, text: [`${gate}: clear`, said, ...disclosures].join('\n\n'), file: capture },
    children: [...disclosures.map((text, index) => textRow(`note-${index}`, text, 'note', name)), ...checks],
  };
}
