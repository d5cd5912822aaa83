// What a user does on a page, with the mouse and the keys.
import type { Page } from './page';

// These run in the page, on the element that was found.

const AIM = `() => {
  if (subject.closest(':disabled')) return 'is disabled';
  subject.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  const { left, top, width, height } = subject.getClientRects()[0];
  let [x, y] = [left + width / 2, top + height / 2];
  const hit = subject.getRootNode().elementFromPoint(x, y);
  // A styled checkbox lies under its label.
  const isReached = subject.contains(hit) || [...(subject.labels ?? [])].some((label) => label.contains(hit)) || hit?.matches('a, button') && hit.contains(subject);
  if (!isReached) return hit ? 'is covered by ' + hit.cloneNode().outerHTML.slice(0, 100) : 'is off the screen';
  for (let frame = subject; (frame = frame.ownerDocument.defaultView.frameElement); ) {
    const box = frame.getBoundingClientRect();
    [x, y] = [x + box.left + frame.clientLeft, y + box.top + frame.clientTop];
  }
  const was = globalThis.point;
  globalThis.point = { x, y };
  return was?.x === x && was.y === y ? '' : 'keeps moving';
}`;
const EDITABLE = `() => {
  subject = subject.control ?? subject;
  return subject.matches(':read-write, select:enabled, input:enabled:is([type=color], [type=range])') ? '' : 'takes no typing';
}`;
/** Gives `keys` where the text is still to be typed. */
const START_TYPING = `(text) => {
  subject.focus();
  if (!subject.matches('select, [type=color], [type=range], [type^=date], [type=time], [type=month], [type=week]')) {
    subject.select ? subject.select() : subject.ownerDocument.getSelection().selectAllChildren(subject);
    return 'keys';
  }
  const value = subject.options ? [...subject.options].find((option) => [option.value, option.label].includes(text))?.value : text;
  if (value === undefined) return 'no-option';
  subject.value = value;
  for (const name of ['input', 'change']) subject.dispatchEvent(new Event(name, { bubbles: true }));
  return 'set';
}`;

const ENTER = { key: 'Enter', code: 'Enter', text: '\r', windowsVirtualKeyCode: 13 };
const BACKSPACE = { key: 'Backspace', code: 'Backspace', windowsVirtualKeyCode: 8 };

export async function click(page: Page, selector: string): Promise<void> {
  await page.find(selector, AIM);
  const point = await page.call<object>('() => point');
  await page.tab.send('Input.dispatchMouseEvent', { type: 'mouseMoved', ...point });
  for (const type of ['mousePressed', 'mouseReleased'])
    await page.tab.send('Input.dispatchMouseEvent', { type, ...point, button: 'left', clickCount: 1 });
  await page.settle();
}

/** Replaces what a field holds, or picks a list's option. A line break is the Enter key. */
export async function typeInto(page: Page, selector: string, text: string): Promise<void> {
  await page.find(selector, EDITABLE);
  const started = await page.call<'keys' | 'no-option' | 'set'>(START_TYPING, text);
  if (started === 'no-option') throw new Error(`\`${selector}\` has no option \`${text}\``);
  const keys = text === '' ? [BACKSPACE] : Array.from(text, (key) => (key === '\n' ? ENTER : { key, text: key }));
  for (const key of started === 'keys' ? keys : [])
    for (const type of ['keyDown', 'keyUp']) await page.tab.send('Input.dispatchKeyEvent', { type, ...key });
  await page.settle();
}

/** What a user reads in an element: its visible text, or a field's value. */
export async function textOf(page: Page, selector: string): Promise<string> {
  await page.find(selector);
  return page.call<string>(
    "() => subject.matches('input, textarea, select') ? subject.value : subject.innerText ?? subject.textContent",
  );
}
