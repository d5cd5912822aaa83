// The sample project, with a request that takes an edit of `src/greet.js`.
import { CHECK_FOLDER, check, FILES } from './sample';
import { scriptedProject } from './scripted';

export const editSpec = (files = 'src/greet.js', head = '') => `---
blast_radius: edit
${head}files:
  edit: [${files}]
---
# Trim the name

## Design
### Edits
- \`src/greet.js\`: \`greet\` trims the name, since no format sees it alone.

## Options
- Add a list of filters for names, so that later ones are additive.

## Acceptance
1. Spaces around a name are dropped.
2. A plain name is greeted as before. (unchanged)
`;

export const TRIMMED = { 'src/greet.js': FILES['src/greet.js'].replace('+ name)', '+ name.trim())') };
const CALLER = "const greet = require('./greet');\n\nconsole.log(greet(process.argv[2]));\n";
export const ALSO_CALLER = { ...TRIMMED, 'src/cli.js': CALLER.replace('[2]', "[2] ?? ''") };
const CHECKS = {
  [`${CHECK_FOLDER}/1.js`]: check("' world '", 'Hello, world'),
  [`${CHECK_FOLDER}/2.js`]: check("'world'", 'Hello, world'),
};

export const editProject = (script = {}, options = {}) =>
  scriptedProject({
    script: { scope: [{ say: editSpec() }], implement: [{ files: TRIMMED }], verify: [{ files: CHECKS }], ...script },
    ...options,
    files: { 'src/cli.js': CALLER, ...options.files },
  });
