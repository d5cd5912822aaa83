export function parseInvoices(text) {
  const [, ...rows] = text.trim().split(/\r?\n/);
  return rows.map((row) => {
    const [number, customer, amount, due, paid] = row.split(',');
    return { number, customer, cents: Math.round(Number(amount) * 100), due, paid: paid === 'yes' };
  });
}
