import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import type { Socket } from 'node:net';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import * as z from 'zod';
import type { Boundary, Environment } from '../../../adapters/exec/boundary';
import { serveSocket, type SocketServer } from '../../../adapters/exec/socket-server';
import { parseJsonWith } from '../../../adapters/runtimes/state';
import { SiteUnavailable } from '../../../engine/site';
import { PAGE_NOTER } from '../../../languages/probes/probe';
import { messageOf } from '../../../system/errors';
import type { HarnessNote } from '../notes';
import { findChromium } from './chromium';
import { click, textOf, typeInto } from './input';
import { Page } from './page';
import { isOnTwin, type WayIn } from './proxy';
import { pictureOf } from './screen';
import { noteOn, watchErrors, type ScriptError, type Served } from './script-errors';

/** What `lc_browser` sends: one line for each step. */
const stepSchema = z.object({
  action: z.enum(['open', 'click', 'type', 'text', 'js', 'picture']),
  target: z.string(),
  text: z.string().default(''),
  cookies: z.array(z.record(z.string(), z.string())).default([]),
});

interface Options {
  project: string;
  chromium: string | undefined;
  port: number;
  sandboxed: boolean;
  mask: (text: string) => string;
}

/** What the browser of one round saw. */
export interface Browsed {
  notes: HarnessNote[];
  pictures: Buffer[];
  /** Why no browser could be started, which is no fault of the check. */
  obstacle?: Error;
}

interface Visit extends Browsed {
  page?: Promise<Page>;
  errors: Promise<ScriptError>[];
  /** The probes that have fired since the last step. The check adds them to their log, which is its own to write. */
  probes: string[];
}

const newVisit = (): Visit => ({ notes: [], pictures: [], errors: [], probes: [] });

/** The browser that a round's commands drive. It runs outside their sandbox, and reaches only the twin. */
export class TwinBrowser {
  readonly access: Partial<Boundary>;
  readonly variables: Environment;
  private readonly way: WayIn;
  /** Where the round's web server makes its socket. */
  private readonly bridge: string;
  private visit = newVisit();
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly options: Options,
    private readonly server: SocketServer,
  ) {
    this.bridge = join(dirname(server.socket), 'web');
    mkdirSync(this.bridge);
    const socket = options.sandboxed && process.platform === 'linux' ? join(this.bridge, 'sock') : undefined;
    this.way = { port: options.port, socket };
    this.access = { sockets: [server.socket], writable: [this.bridge] };
    this.variables = { LINECLEAR_BROWSER: server.socket, LINECLEAR_BRIDGE: socket ?? '' };
  }

  static async serve(options: Options): Promise<TwinBrowser> {
    const browser: TwinBrowser = new TwinBrowser(options, await serveSocket((client) => browser.listen(client)));
    return browser;
  }

  /** A page with an empty profile. Rejects with `SiteUnavailable`. */
  async newPage(): Promise<Page> {
    try {
      return await Page.start(findChromium(this.options.chromium, this.options.project), this.way);
    } catch (error) {
      throw new SiteUnavailable(messageOf(error));
    }
  }

  /** Ends the round's browser, if it had one. */
  async finish(served: Served): Promise<Browsed> {
    const { page, errors, notes, ...rest } = this.visit;
    [this.visit, this.queue] = [newVisit(), Promise.resolve()];
    await (await page?.catch(() => undefined))?.close();
    for (const name of readdirSync(this.bridge)) rmSync(join(this.bridge, name), { recursive: true, force: true });
    return { ...rest, notes: [...notes, ...(await Promise.all(errors)).map((error) => noteOn(error, served))] };
  }

  async close(): Promise<void> {
    await (await this.visit.page?.catch(() => undefined))?.close();
    await this.server.close();
  }

  private listen(client: Socket): void {
    const { visit } = this;
    const lines = createInterface(client).on('error', () => undefined);
    lines.once('line', (line) => {
      this.queue = this.queue.then(async () => {
        const reply = await this.take(line, visit).then(
          (value) => ({ value }),
          (error: unknown) => ({ error: messageOf(error) }),
        );
        client.end(JSON.stringify({ ...reply, probes: visit.probes.splice(0).join('') }));
      });
    });
  }

  private async take(line: string, visit: Visit): Promise<unknown> {
    const step = parseJsonWith(line, stepSchema);
    if (!step || visit !== this.visit) throw new Error('the browser knows open, click, type, text, js and picture');
    const { action, target, text, cookies } = step;
    if (action === 'open' && !isOnTwin(target, this.way)) throw new Error('that address is not on the twin');
    if (action !== 'open' && !visit.page) throw new Error('no page is open');
    const page = await (visit.page ??= this.watchedPage(visit));
    switch (action) {
      case 'open':
        await page.signIn(cookies);
        return (await page.visit(target)).status || Promise.reject(new Error('it did not load'));
      case 'click':
        return click(page, target);
      case 'type':
        return typeInto(page, target, text);
      case 'text':
        return textOf(page, target || 'body');
      case 'js':
        return page.evaluate(target).finally(() => page.settle());
      case 'picture': {
        const picture = await pictureOf(page, target || undefined, this.options.mask);
        visit.pictures.push(picture);
        return picture.toString('base64');
      }
    }
  }

  private async watchedPage(visit: Visit): Promise<Page> {
    const page = await this.newPage().catch((error: unknown) => {
      throw (visit.obstacle = error as Error);
    });
    const { tab } = page;
    tab.events.on('Runtime.bindingCalled', ({ payload }: { payload: string }) => visit.probes.push(payload));
    tab.events.on('Page.javascriptDialogOpening', ({ type, message }: { type: string; message: string }) =>
      visit.notes.push({
        kind: 'dialog',
        text: `The browser accepted a dialog (${type}): ${message.slice(0, 200)}`,
        data: null,
      }),
    );
    visit.errors = await watchErrors(tab);
    await tab.send('Runtime.addBinding', { name: PAGE_NOTER });
    return page;
  }
}
