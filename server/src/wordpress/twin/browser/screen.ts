import type { Shot } from '../../../engine/site';
import { click } from './input';
import { VIEWPORT, type Page } from './page';

/** WordPress scales an upload down past 2560 pixels, and it would no longer be the picture that was taken. */
const TALLEST = 2400;
const PAD = 8;

// These run in the page, in a world of their own that its scripts cannot touch.

const WRONG_PAGE = `() => {
  if (document.querySelector('#loginform')) return 'it shows the login page';
  return document.querySelector('#error-page, body.error404') ? 'it shows an error page: ' + document.body.innerText.trim().slice(0, 200) : '';
}`;
const WAIT_FOR_IMAGES = `async () => {
  const images = [subject, ...subject.querySelectorAll('img')].filter((node) => node.loading === 'lazy');
  const loaded = Promise.allSettled(images.map((image) => Object.assign(image, { loading: 'eager' }).decode()));
  await Promise.all([document.fonts.ready, Promise.race([loaded, new Promise((wake) => setTimeout(wake, 10000))])]);
}`;
const READ_TEXTS = `() => {
  globalThis.slots = [];
  const visit = (root) => {
    const walker = (root.ownerDocument ?? root).createTreeWalker(root, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
    for (let node; (node = walker.nextNode()); ) {
      if (node.nodeType === 3 && !/^(SCRIPT|STYLE)$/.test(node.parentNode.nodeName)) slots.push([node, 'data']);
      if (/^(INPUT|TEXTAREA)$/.test(node.nodeName) && node.type !== 'file') slots.push([node, 'value'], [node, 'placeholder']);
      if (node.shadowRoot ?? node.contentDocument) visit(node.shadowRoot ?? node.contentDocument);
    }
  };
  visit(document);
  return slots.map(([node, key]) => node[key]);
}`;
const WRITE_TEXTS = `(texts) => {
  slots.forEach(([node, key], at) => texts[at] === null || (node[key] = texts[at]));
  // It may lie down a pane that scrolls, such as the editor's sidebar. The window goes back, or a fixed bar would cover it.
  const before = { left: scrollX, top: scrollY, behavior: 'instant' };
  subject.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  scrollTo(before);
  let { left, top, width, height } = subject.getBoundingClientRect();
  for (let frame = subject; (frame = frame.ownerDocument.defaultView.frameElement); )
    [left, top] = [left + frame.getBoundingClientRect().left, top + frame.getBoundingClientRect().top];
  return { x: left + scrollX, y: top + scrollY, width, height, scrolled: scrollY };
}`;
const IS_BLANK = `async (data, pad) => {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(data), (char) => char.charCodeAt(0))]));
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const pixels = new Uint32Array(context.getImageData(pad, pad, Math.max(1, image.width - 2 * pad), Math.max(1, image.height - 2 * pad)).data.buffer);
  return pixels.every((pixel) => pixel === pixels[0]);
}`;

type Clip = Record<'x' | 'y' | 'width' | 'height', number>;

/** Whether an admin screen led to another, such as a wizard. The front end redirects to a page's own address. */
function wasRedirected(asked: string, reached: string): boolean {
  const screenOf = (url: string): string => {
    const { pathname, searchParams } = new URL(url);
    return searchParams.get('page') ?? pathname.replace(/\/(index\.php)?$/, '');
  };
  return asked.includes('/wp-admin') && screenOf(asked) !== screenOf(reached);
}

/** The PNG of an element, or else of the window, with `mask` applied to all its text. Rejects with why there is none. */
export async function pictureOf(
  page: Page,
  selector: string | undefined,
  mask: (text: string) => string,
): Promise<Buffer> {
  await page.find(selector ?? 'html');
  await page.call(WAIT_FOR_IMAGES);
  const texts = await page.call<string[]>(READ_TEXTS);
  const masked = texts.map((text) => (mask(text) === text ? null : mask(text)));
  const box = await page.call<Clip & { scrolled: number }>(WRITE_TEXTS, masked);
  const [x, y] = [Math.max(0, Math.floor(box.x) - PAD), Math.max(0, Math.floor(box.y) - PAD)];
  const around = {
    x,
    y,
    width: Math.min(Math.ceil(box.x + box.width) + PAD, VIEWPORT.width) - x,
    height: Math.min(Math.ceil(box.height) + 2 * PAD, TALLEST),
  };
  if (around.width <= 0) throw new Error('what its selector matches is off the screen');
  const clip = { ...(selector ? around : { x: 0, y: box.scrolled, ...VIEWPORT }), scale: 1 };
  const captureBeyondViewport = clip.y < box.scrolled || clip.y + clip.height > box.scrolled + VIEWPORT.height;
  const { data } = await page.tab.send<{ data: string }>('Page.captureScreenshot', { clip, captureBeyondViewport });
  // A check goes on with the page as it was.
  await page.call(
    WRITE_TEXTS,
    texts.map((text, at) => (masked[at] === null ? null : text)),
  );
  if (await page.call<boolean>(IS_BLANK, data, PAD + 1)) throw new Error('the picture is blank');
  return Buffer.from(data, 'base64');
}

/** The PNG of one screen. Rejects with why there is none. */
export async function takeScreenshot(
  page: Page,
  home: string,
  { screen, selector, clicks = [] }: Shot,
  mask: (text: string) => string,
): Promise<Buffer> {
  const asked = home + screen;
  // A plugin may greet each new administrator once.
  if (wasRedirected(asked, (await page.visit(asked)).url)) await page.visit(asked);
  await refuseWrongPage(page);
  const { url } = page.answer;
  if (wasRedirected(asked, url)) throw new Error(`it leads to another screen, ${url.replace(home, '')}`);
  for (const target of clicks) {
    await click(page, target);
    await refuseWrongPage(page);
  }
  // A click scrolls the window, and a fixed bar would then cover the subject.
  if (selector) await page.call("() => scrollTo({ top: 0, behavior: 'instant' })");
  return pictureOf(page, selector, mask);
}

async function refuseWrongPage(page: Page): Promise<void> {
  const { status } = page.answer;
  if (status !== 200) throw new Error(status ? `it shows an error page, with the status ${status}` : 'it did not load');
  const fault = await page.call<string>(WRONG_PAGE);
  if (fault) throw new Error(fault);
}
