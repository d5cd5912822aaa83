// `npm run bench` runs them all, and `npm run bench -- NAME…` the ones named.
const BENCHES = {
  output: () => import('./output'),
  hook: () => import('./hook'),
  limits: () => import('./limits'),
  lint: () => import('./lint'),
  commands: () => import('./commands'),
  receipts: () => import('./receipts'),
  'language-server': () => import('./language-server'),
  sidebar: () => import('./sidebar'),
  twin: () => import('./twin'),
  memory: () => import('./memory'),
  run: () => import('./run'),
  mutants: () => import('./mutants'),
  fixes: () => import('./fixes'),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHES);
const unknown = names.filter((name) => !Object.hasOwn(BENCHES, name));
if (unknown.length > 0) {
  console.error(`There is no benchmark ${unknown.join(', ')}. Choose from: ${Object.keys(BENCHES).join(', ')}.`);
  process.exit(2);
}
for (const name of names) {
  console.log(`\n## ${name}`);
  await (await BENCHES[name]()).run();
}
