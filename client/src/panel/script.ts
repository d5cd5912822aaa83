/** Runs in the panel. It passes clicks on, and changes the page in place, so that an update keeps the focus and the open sections. */
export const SCRIPT = `
const editor = acquireVsCodeApi();
const main = document.querySelector('main');

document.addEventListener('click', (event) => {
  const action = event.target.closest('[data-action]')?.dataset.action;
  if (action) editor.postMessage({ record: editor.getState().record, action: JSON.parse(action) });
  const link = event.target.closest('a[href^="#"]');
  if (link) document.getElementById(link.hash.slice(1))?.focus();
});

// A button whose action has changed is replaced, so that it loses the focus and Enter cannot start the new action.
const kindOf = (node) => [node.nodeName, node.id, node.dataset?.action].join();

function morph(old, next) {
  const fresh = [...next.childNodes];
  while (old.childNodes.length > fresh.length) old.lastChild.remove();
  fresh.forEach((node, index) => {
    const known = old.childNodes[index];
    if (!known) return old.append(node);
    if (known.isEqualNode(node)) return;
    if (!known.attributes || kindOf(known) !== kindOf(node)) return known.replaceWith(node);
    for (const { name } of [...known.attributes]) if (name !== 'open' && !node.hasAttribute(name)) known.removeAttribute(name);
    for (const { name, value } of node.attributes) if (name !== 'open') known.setAttribute(name, value);
    morph(known, node);
  });
}

addEventListener('message', ({ data: { record, parts, status } }) => {
  if (editor.getState()?.record !== record) {
    main.replaceChildren();
    scrollTo(0, 0);
  }
  editor.setState({ record });
  parts.forEach((source, index) => {
    const part = main.children[index] ?? main.appendChild(document.createElement('div'));
    // A part that has not changed is sent as null.
    if (source !== null) morph(part, Object.assign(document.createElement('template'), { innerHTML: source }).content);
  });
  const spoken = document.querySelector('[role=status]');
  if (spoken.textContent !== status) spoken.textContent = status;
});

// Tells the extension that the page is ready.
editor.postMessage({});
`;
