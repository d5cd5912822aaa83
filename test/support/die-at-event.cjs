// Preloaded into the engine: kills it outright just before, or just after, it stores the event with a given number.
const promises = require('node:fs/promises');
const { syncBuiltinESMExports } = require('node:module');

const [when, number] = process.env.DIE_AT.split(' ');
const { link } = promises;
promises.link = async (from, to) => {
  const due = to.endsWith(`${number.padStart(5, '0')}.json`);
  if (due && when === 'before') process.kill(process.pid, 'SIGKILL');
  await link(from, to);
  if (due) process.kill(process.pid, 'SIGKILL');
};
syncBuiltinESMExports();
