/** Runs in the panel. It passes clicks on, and swaps the parts that changed, keeping the focus and what was unfolded. */
export const SCRIPT = `
const editor = acquireVsCodeApi();
const main = document.querySelector('main');
const REACHABLE = 'button, a, summary, pre';

document.addEventListener('click', (event) => {
  const action = event.target.closest('[data-action]')?.dataset.action;
  if (action) editor.postMessage({ record: editor.getState().record, action: JSON.parse(action) });
  const link = event.target.closest('a[href^="#"]');
  if (link) document.getElementById(link.hash.slice(1))?.focus();
});

function swap(part, source) {
  const { activeElement } = document;
  const focused = [...part.querySelectorAll(REACHABLE)].indexOf(activeElement);
  const folds = [...part.querySelectorAll('details')].map(({ id, open }) => [id, open]);
  part.innerHTML = source;
  for (const [id, open] of folds) document.getElementById(id)?.toggleAttribute('open', open);
  const next = part.querySelectorAll(REACHABLE)[focused];
  // Another button may now be in its place, and must not get a key that was meant for the old one.
  if (next?.dataset.action === activeElement?.dataset.action) next?.focus({ preventScroll: true });
}

addEventListener('message', ({ data: { record, parts, status } }) => {
  if (editor.getState()?.record !== record) {
    main.replaceChildren();
    scrollTo(0, 0);
  }
  editor.setState({ record });
  parts.forEach((source, index) => {
    const part = main.children[index] ?? main.appendChild(document.createElement('div'));
    if (source !== null) swap(part, source);
  });
  const spoken = document.querySelector('[role=status]');
  if (spoken.textContent !== status) spoken.textContent = status;
});

editor.postMessage({});
`;
