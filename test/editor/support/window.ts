import { join } from 'node:path';
import { waitFor } from '../../support/wait-for';

/** What a person does in an editor's window, with the keyboard and the mouse. */
export function personAt(page) {
  page.setDefaultTimeout(90_000);
  const input = page.locator('.quick-input-widget input');
  const rows = page.locator('.part.sidebar .monaco-list-row');
  const person = {
    ready: () => page.locator('.activitybar [aria-label^="Lineclear"]').first().waitFor(),

    async palette(title) {
      await page.keyboard.press('F1');
      await input.fill(`>${title}`);
      await person.pick(title);
    },

    pick: (text) => page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first().click(),

    async answer(prompt, text) {
      await page.locator('.quick-input-message', { hasText: prompt }).waitFor();
      await input.fill(text);
      await input.press('Enter');
    },

    /** The sidebar as text, once it matches. */
    sidebar: (pattern) =>
      waitFor(
        () =>
          rows.evaluateAll((all) =>
            all
              .sort((one, other) => one.dataset.index - other.dataset.index)
              .map((row) => '  '.repeat(row.ariaLevel - 1) + row.ariaLabel.trim())
              .join('\n'),
          ),
        (text) => pattern.test(text),
      ),

    click: (label) =>
      rows
        .and(page.locator(`[aria-label^="${label}"]`))
        .first()
        .click({ position: { x: 90, y: 10 } }),

    sees: (text) => page.getByText(text).first().waitFor(),

    /** Set LINECLEAR_SCREENSHOTS to a folder to keep pictures. */
    async picture(name) {
      if (!process.env.LINECLEAR_SCREENSHOTS) return;
      await page.waitForTimeout(1500);
      await page.screenshot({ path: join(process.env.LINECLEAR_SCREENSHOTS, `${name}.png`) });
    },
  };
  return person;
}
