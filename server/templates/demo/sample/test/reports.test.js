import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseInvoices } from '../src/parse.js';
import { total } from '../src/reports/total.js';
import { unpaid } from '../src/reports/unpaid.js';

const invoices = parseInvoices(`number,customer,amount,due,paid
1,Bakery,10.10,2030-01-01,yes
2,Florist,0.10,2030-01-02,no
3,Bakery,0.20,2030-01-03,no
`);

test('amounts are read as cents', () => assert.equal(invoices[0].cents, 1010));
test('total adds up what is owed', () => assert.deepEqual(total.run(invoices), ['0.30']));
test('unpaid leaves out paid invoices', () => assert.deepEqual(unpaid.run(invoices), ['2 Florist 0.10', '3 Bakery 0.20']));
