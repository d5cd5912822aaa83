import { total } from './total.js';
import { unpaid } from './unpaid.js';

export const reports = [
  total,
  unpaid,
];
