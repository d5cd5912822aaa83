import { once } from 'node:events';
import type { Shot } from '../../engine/site';
import type { Tab } from './chromium';

export const VIEWPORT = { width: 1280, height: 900 };
/** WordPress scales an upload down past 2560 pixels, and it would no longer be the picture that was taken. */
const TALLEST = 2400;
const PAD = 8;

// These run in the page, in a world of their own that its scripts cannot touch.

const WAIT_FOR_ELEMENT = `async (selector) => {
  const shown = () => [...document.querySelectorAll(selector)].find((node) => node.getBoundingClientRect().height > 0 && node.checkVisibility({ visibilityProperty: true }));
  if (document.querySelector('#loginform')) return 'it shows the login page';
  if (document.querySelector('#error-page, body.error404')) return 'it shows an error page: ' + document.body.innerText.trim().slice(0, 200);
  try { shown(); } catch { return 'its selector is not valid CSS'; }
  for (const end = Date.now() + 10000; !shown(); await new Promise((wake) => setTimeout(wake, 100))) {
    if (Date.now() > end) return 'nothing visible matches its selector';
  }
  globalThis.subject = shown();
  const images = [subject, ...subject.querySelectorAll('img')].filter((node) => node.loading === 'lazy');
  const loaded = Promise.allSettled(images.map((image) => Object.assign(image, { loading: 'eager' }).decode()));
  await Promise.all([document.fonts.ready, Promise.race([loaded, new Promise((wake) => setTimeout(wake, 10000))])]);
  return '';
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
  const { left, top, width, height } = subject.getBoundingClientRect();
  return { x: left + scrollX, y: top + scrollY, width, height };
}`;
const IS_BLANK = `async (data, pad) => {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(data), (char) => char.charCodeAt(0))]));
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const pixels = new Uint32Array(context.getImageData(pad, pad, Math.max(1, image.width - 2 * pad), Math.max(1, image.height - 2 * pad)).data.buffer);
  return pixels.every((pixel) => pixel === pixels[0]);
}`;

interface Evaluated {
  result: { value: unknown };
  exceptionDetails?: { text: string };
}
interface Answer {
  status: number;
  url: string;
}
type Clip = Record<'x' | 'y' | 'width' | 'height', number>;

/** Goes to an address, waits until the page has stopped loading things, and gives the last document's status and address. */
async function visit(tab: Tab, url: string): Promise<Answer & { frameId: string }> {
  const answers = new Map<string, Answer>();
  const onResponse = ({ type, frameId, response }: { type: string; frameId: string; response: Answer }): void => {
    if (type === 'Document') answers.set(frameId, response);
  };
  const idle = new Set<string>();
  const onStep = ({ name, loaderId }: { name: string; loaderId: string }): void => {
    if (name === 'networkIdle') tab.events.emit(`idle ${loaderId}`, idle.add(loaderId));
  };
  tab.events.on('Network.responseReceived', onResponse).on('Page.lifecycleEvent', onStep);
  try {
    const { frameId, loaderId } = await tab.send<{ frameId: string; loaderId: string }>('Page.navigate', { url });
    // A page that polls is never idle, and is taken as it is.
    if (!idle.has(loaderId))
      await once(tab.events, `idle ${loaderId}`, { signal: AbortSignal.timeout(30_000) }).catch(() => undefined);
    return { status: 0, url, ...answers.get(frameId), frameId };
  } finally {
    tab.events.off('Network.responseReceived', onResponse).off('Page.lifecycleEvent', onStep);
  }
}

/** Whether an admin screen led to another, such as a wizard. The front end redirects to a page's own address. */
function wasRedirected(asked: string, reached: string): boolean {
  const screenOf = (url: string): string => {
    const { pathname, searchParams } = new URL(url);
    return searchParams.get('page') ?? pathname.replace(/\/(index\.php)?$/, '');
  };
  return asked.includes('/wp-admin') && screenOf(asked) !== screenOf(reached);
}

/** The PNG of one screen, with `mask` applied to all its text; or why there is none. */
export async function takeScreenshot(
  tab: Tab,
  home: string,
  { screen, selector }: Shot,
  mask: (text: string) => string,
): Promise<Buffer | string> {
  const asked = home + screen;
  const first = await visit(tab, asked);
  // A plugin may greet each new administrator once.
  const { status, url, frameId } = wasRedirected(asked, first.url) ? await visit(tab, asked) : first;
  const { executionContextId: contextId } = await tab.send<{ executionContextId: number }>('Page.createIsolatedWorld', {
    frameId,
  });
  async function inPage<Result>(code: string, ...args: unknown[]): Promise<Result> {
    const expression = `(${code})(...${JSON.stringify(args)})`;
    const { result, exceptionDetails } = await tab.send<Evaluated>('Runtime.evaluate', {
      expression,
      contextId,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(`The page could not be read: ${exceptionDetails.text}`);
    return result.value as Result;
  }

  if (status !== 200) return status ? `it shows an error page, with the status ${status}` : 'it did not load';
  const fault = await inPage<string>(WAIT_FOR_ELEMENT, selector ?? 'html');
  if (fault) return mask(fault);
  if (wasRedirected(asked, url)) return mask(`it leads to another screen, ${url.replace(home, '')}`);
  const texts = await inPage<string[]>(READ_TEXTS);
  const box = await inPage<Clip>(
    WRITE_TEXTS,
    texts.map((text) => (mask(text) === text ? null : mask(text))),
  );
  const [x, y] = [Math.max(0, Math.floor(box.x) - PAD), Math.max(0, Math.floor(box.y) - PAD)];
  const around = {
    x,
    y,
    width: Math.min(Math.ceil(box.x + box.width) + PAD, VIEWPORT.width) - x,
    height: Math.min(Math.ceil(box.height) + 2 * PAD, TALLEST),
  };
  if (around.width <= 0) return 'what its selector matches is off the screen';
  const clip = { ...(selector ? around : { x: 0, y: 0, ...VIEWPORT }), scale: 1 };
  const beyond = clip.y + clip.height > VIEWPORT.height;
  const { data } = await tab.send<{ data: string }>('Page.captureScreenshot', { clip, captureBeyondViewport: beyond });
  return (await inPage<boolean>(IS_BLANK, data, PAD + 1)) ? 'the picture is blank' : Buffer.from(data, 'base64');
}
