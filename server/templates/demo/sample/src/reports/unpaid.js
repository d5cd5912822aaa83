import { money } from '../money.js';

export const unpaid = {
  name: 'unpaid',
  run: (invoices) =>
    invoices.filter(({ paid }) => !paid).map(({ number, customer, cents }) => `${number} ${customer} ${money(cents)}`),
};
