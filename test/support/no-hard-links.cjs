// Loaded with --require. Node then refuses hard links, as it does on exFAT.
const fs = require('node:fs');

fs.promises.link = async () => {
  throw Object.assign(new Error('EPERM: operation not permitted, link'), { code: 'EPERM' });
};
require('node:module').syncBuiltinESMExports();
