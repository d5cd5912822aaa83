import { setTimeout as sleep } from 'node:timers/promises';
import { openTab, type Tab } from './chromium';
import { openProxy, type Proxy, type WayIn } from './proxy';

export const VIEWPORT = { width: 1280, height: 900 };
/** In milliseconds. A page that polls is never quiet, and is taken as it is. */
const WAITS = { quiet: 400, polling: 15_000, loading: 120_000, element: 8000 };

/** Runs in the page: makes `subject` the first visible match, in shadow roots and frames too. Gives why there is none. */
const FIND = `(selector) => {
  const rootsIn = (root) => [root, ...[...root.querySelectorAll('*')].flatMap((node) => {
    const inner = node.shadowRoot ?? node.contentDocument;
    return inner ? rootsIn(inner) : [];
  })];
  const [, words] = /^text=(.*)/s.exec(selector) ?? [];
  const plain = (text) => text.replace(/\\s+/g, ' ').trim().toLowerCase();
  const textOf = (node) => plain(node.matches('input[type=submit], input[type=button]') ? node.value : node.textContent.trim() || node.ariaLabel || '');
  let found;
  try { found = rootsIn(document).flatMap((root) => [...root.querySelectorAll(words ? '*' : selector)]); } catch { return 'invalid'; }
  if (words) found = found.filter((node) => textOf(node).includes(plain(words)));
  found = found.filter((node) => node.getBoundingClientRect().height > 0 && node.checkVisibility({ visibilityProperty: true }));
  if (words) {
    const rank = (node) => 4 * (textOf(node) !== plain(words)) + 2 * !!node.closest('#adminmenu, #wpadminbar') + !node.closest('a, button, input, label, summary');
    found = found.filter((node) => !found.some((other) => other !== node && node.contains(other))).sort((a, b) => rank(a) - rank(b));
  }
  globalThis.subject = found[0];
  return subject ? '' : 'absent';
}`;

interface Evaluated {
  result: { value: unknown };
  exceptionDetails?: { text: string; exception?: { description?: string } };
}
interface Answer {
  status: number;
  url: string;
}
export type Cookies = Record<string, string>[];

/** A browser's one page on the twin. */
export class Page {
  /** The status and address of the last document. */
  answer: Answer = { status: 0, url: '' };
  private isLoading = false;

  private constructor(
    readonly tab: Tab,
    private readonly proxy: Proxy,
    private readonly frameId: string,
  ) {
    const onOwn = <Event>(name: string, listener: (event: Event) => unknown): unknown =>
      tab.events.on(name, (event: Event & { frameId?: string }) => event.frameId === frameId && listener(event));
    onOwn<{ type: string; response: Answer }>('Network.responseReceived', ({ type, response }) => {
      if (type === 'Document') this.answer = response;
    });
    onOwn('Page.frameStartedLoading', () => (this.isLoading = true));
    onOwn('Page.frameStoppedLoading', () => (this.isLoading = false));
    tab.events.on('Page.javascriptDialogOpening', () => {
      tab.send('Page.handleJavaScriptDialog', { accept: true }).catch(() => undefined);
    });
  }

  static async start(program: string, way: WayIn): Promise<Page> {
    const proxy = await openProxy(way);
    let tab: Tab | undefined;
    try {
      tab = await openTab(program, proxy.port);
      for (const domain of ['Page', 'Network']) await tab.send(`${domain}.enable`);
      await tab.send('Emulation.setDeviceMetricsOverride', { ...VIEWPORT, deviceScaleFactor: 1, mobile: false });
      await tab.send('Emulation.setFocusEmulationEnabled', { enabled: true });
      const { frameTree } = await tab.send<{ frameTree: { frame: { id: string } } }>('Page.getFrameTree');
      return new Page(tab, proxy, frameTree.frame.id);
    } catch (error) {
      await tab?.close();
      proxy.close();
      throw error;
    }
  }

  async signIn(cookies: Cookies): Promise<void> {
    await this.tab.send('Network.clearBrowserCookies');
    await this.tab.send('Network.setCookies', { cookies });
  }

  async visit(url: string): Promise<Answer> {
    // An address that differs only after its `#` would load nothing.
    if (url.includes('#')) await this.tab.send('Page.navigate', { url: 'about:blank' });
    this.answer = { status: 0, url };
    await this.tab.send('Page.navigate', { url });
    await this.settle();
    return this.answer;
  }

  /** Waits until the page has stopped loading things. */
  async settle(): Promise<void> {
    const start = performance.now();
    for (let loaded = start; ;) {
      await sleep(WAITS.quiet / 4);
      // A page that is busy answers only when it is done, and may then have asked for more.
      await this.tab.send('Runtime.evaluate', { expression: '0' }).catch(() => undefined);
      const now = performance.now();
      if (this.isLoading) loaded = now;
      const isQuiet = Math.min(this.proxy.quietFor(), now - loaded) >= WAITS.quiet;
      if (isQuiet || now - loaded > WAITS.polling || now - start > WAITS.loading) return;
    }
  }

  /** Calls a function in a world of its own, which the page's scripts cannot touch. */
  async call<Result>(code: string, ...args: unknown[]): Promise<Result> {
    const { executionContextId } = await this.tab.send<{ executionContextId: number }>('Page.createIsolatedWorld', {
      frameId: this.frameId,
      worldName: 'lineclear',
    });
    return (await this.evaluate(`(${code})(...${JSON.stringify(args)})`, executionContextId)) as Result;
  }

  /** With no context, the expression runs among the page's own scripts. */
  async evaluate(expression: string, contextId?: number): Promise<unknown> {
    const settings = { expression, contextId, awaitPromise: true, returnByValue: true };
    const { result, exceptionDetails: thrown } = await this.tab.send<Evaluated>('Runtime.evaluate', settings);
    if (thrown) throw new Error(`the page threw ${thrown.exception?.description?.split('\n')[0] ?? thrown.text}`);
    return result.value;
  }

  /** Waits for an element, which is then the `subject` of `call`. `obstacle` is a function that says why it is not ready. */
  async find(selector: string, obstacle = "() => ''"): Promise<void> {
    for (const end = performance.now() + WAITS.element; ; await sleep(100)) {
      const isLast = performance.now() > end;
      const fault = await this.call<string>(`(selector) => (${FIND})(selector) || (${obstacle})()`, selector).catch(
        // The page may be on its way to another.
        (error: unknown) => (isLast ? Promise.reject(error as Error) : 'absent'),
      );
      if (fault === '') return;
      if (fault === 'invalid') throw new Error(`\`${selector}\` is not valid CSS`);
      if (isLast)
        throw new Error(fault === 'absent' ? `nothing visible matches \`${selector}\`` : `\`${selector}\` ${fault}`);
    }
  }

  async close(): Promise<void> {
    await this.tab.close();
    this.proxy.close();
  }
}
