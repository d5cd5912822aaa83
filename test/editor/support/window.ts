import { basename, join } from 'node:path';
import { waitFor } from '../../support/wait-for';

/** What a person does in an editor's window, with the keyboard and the mouse. */
export function personAt(page) {
  page.setDefaultTimeout(90_000);
  const input = page.locator('.quick-input-widget input[type=text]');
  const rowsOf = (view) =>
    page
      .locator('.part.sidebar .pane', { has: page.locator(`.pane-header[aria-label^="${view}"]`) })
      .locator('.monaco-list-row');
  const row = (view, label) =>
    rowsOf(view)
      .and(page.locator(`[aria-label^="${label}"]`))
      .first();
  const choice = (text) => page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first();
  const person = {
    ready: () => page.locator('.activitybar [aria-label^="Lineclear"]').first().waitFor(),

    async showSidebar() {
      const icon = page
        .locator('.activitybar .action-item', { has: page.locator('[aria-label^="Lineclear"]') })
        .first();
      if ((await icon.getAttribute('aria-expanded')) !== 'true') await icon.click();
    },

    dialog: page.locator('.monaco-dialog-box'),

    async palette(title) {
      // A webview that has the focus passes keys on only once it has loaded.
      await page.locator('.command-center-center').click();
      // The palette does not look again by itself for a command that was enabled a moment too late.
      await waitFor(async () => {
        await input.fill('>');
        await input.fill(`>${title}`);
        return choice(title)
          .waitFor({ timeout: 5000 })
          .then(
            () => true,
            () => false,
          );
      });
      await person.pick(title);
    },

    async openFile(path) {
      await page.locator('.command-center-center').click();
      await input.fill(path);
      await person.pick(basename(path));
      await person.tab(basename(path));
    },

    pick: (text) => choice(text).click(),

    /** Picks from a list that may be too long to show the row until it is filtered. */
    async search(placeholder, text) {
      await page.locator('.quick-input-widget').getByPlaceholder(placeholder).fill(text);
      await person.pick(text);
    },

    async answer(prompt, text) {
      await page.locator('.quick-input-message', { hasText: prompt }).waitFor();
      await input.fill(text);
      await input.press('Enter');
    },

    /** One view of the sidebar as text, once it matches. */
    view: (view, pattern, seconds) =>
      waitFor(
        () =>
          rowsOf(view).evaluateAll((all) =>
            all
              .sort((one, other) => one.dataset.index - other.dataset.index)
              .map((each) => '  '.repeat(each.ariaLevel - 1) + each.ariaLabel.trim())
              .join('\n'),
          ),
        (text) => pattern.test(text),
        seconds,
      ),

    click: (view, label) => row(view, label).click({ position: { x: 110, y: 10 } }),

    /** Presses a button that a row shows under the mouse. */
    async press(view, label, button) {
      await row(view, label).hover();
      await row(view, label).getByRole('button', { name: button }).click();
    },

    fold: (view) =>
      page.locator(`.part.sidebar .pane-header[aria-label^="${view}"]`).click({ position: { x: 10, y: 10 } }),

    sees: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),

    tab: (name) => page.locator('.tab.active', { hasText: name }).waitFor(),

    /** The page of the run's picture. */
    panel: page.frameLocator('iframe.webview').first().frameLocator('#active-frame'),

    /** Set LINECLEAR_SCREENSHOTS to a folder to keep each screen, in light and in dark. */
    async picture(name) {
      if (!process.env.LINECLEAR_SCREENSHOTS) return;
      await page.mouse.move(0, 0);
      for (const [colorScheme, theme] of Object.entries({ dark: 'vs-dark', light: 'vs' })) {
        await page.emulateMedia({ colorScheme });
        await page.locator(`.monaco-workbench.${theme}`).waitFor();
        await page.waitForTimeout(2000);
        await page.screenshot({ path: join(process.env.LINECLEAR_SCREENSHOTS, `${name}-${colorScheme}.png`) });
      }
    },
  };
  return person;
}
