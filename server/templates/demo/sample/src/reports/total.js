import { money } from '../money.js';

export const total = {
  name: 'total',
  run: (invoices) => [money(invoices.reduce((sum, { cents, paid }) => (paid ? sum : sum + cents), 0))],
};
