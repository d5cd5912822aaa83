import { stringify } from 'yaml';
import { runtimeNamed } from '../../adapters/runtimes/registry';
import { RUNTIME_KINDS } from '../../workflows/names';
import type { FoundSite } from '../sites';
import type { Detected } from './detect';

export interface InitChoices {
  /** The agents to use: the first builds, and the second, if any, reviews. */
  agents: readonly string[];
  sameVendor: boolean;
  sandbox: boolean;
}

const yaml = (value: unknown): string =>
  stringify([value], { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0, singleQuote: true })
    .trim()
    .slice(1, -1);

/** On one line while that is short. */
function list(values: readonly string[], indent: string): string {
  const flow = yaml(values);
  return flow.length <= 80 ? ` ${flow}` : values.map((value) => `\n${indent}- ${yaml(value)}`).join('');
}

function siteText({ settings, comment }: FoundSite): string {
  return `${comment.map((line) => `# ${line.replace(/\s+/g, ' ')}\n`).join('')}site: ${yaml(settings)}\n\n`;
}

function docsText(docs: string | undefined): string {
  if (docs && /^https?:/i.test(docs))
    return `# \`user\` is an account that can only draft. Its application password goes in LINECLEAR_DOCS_PASSWORD.
docs: ${yaml({ target: 'wordpress', url: docs, user: 'lineclear' })}`;
  return `${docs ? '' : '# '}docs: { target: files, path: ${yaml(docs ?? 'docs')} }`;
}

const KEEP_PROOF = `# With false, the spec and the checks stay in the pull request and off the branch.
keep_proof: false

`;

/** A short config. What was not found is there as a comment, to fill in. */
export function configText(found: Detected, { agents, sameVendor, sandbox }: InitChoices): string {
  const [builder = RUNTIME_KINDS[0], reviewer] = agents;
  const register = found.register
    .map(
      (entry) =>
        `\n    - ${entry.line ? `{ file: ${yaml(entry.file)}, line: '${entry.line.replaceAll("'", "''")}', replace: ${entry.replace} }` : yaml(entry.file)}`,
    )
    .join('');
  const runtime = (kind: string): string => {
    const form = runtimeNamed(kind)?.modelForm;
    return `{ kind: ${kind} }${form ? ` # add \`model: ${form}\`, which also tells its vendor` : ''}`;
  };
  return `# Lineclear's config. Values for one machine go in config.local.yml, which git ignores.
version: 1
${found.base ? `base: ${yaml(found.base)}` : '# base: main'}
source: ${yaml(found.source)}

# A feature goes in new files. Of the files that exist, it may touch only these.
additive:
  # Each may gain one statement or list entry that names something new.
  register:${register || ' []'}
  # These may change freely.
  edit:${list(found.edit, '    ')}
  # These never change, whatever the two lists above say.
  protect:${list(found.protect, '    ')}

# Run in a fresh checkout. They must pass on the base before any agent starts.
${found.setup ? `setup: ${yaml(found.setup)}` : '# setup: a command that installs dependencies'}
static:${list(found.static, '  ')}
tests: ${found.tests ? yaml(found.tests) : 'none # no test command was found'}
# copy: [.env] # ignored files that a checkout needs

${found.site ? siteText(found.site) : ''}# Where each feature's draft page goes.
${docsText(found.docs)}

${found.tests ? KEEP_PROOF : ''}# The reviewer comes from another vendor than the implementer, unless same_vendor is true.
runtimes:
  default: ${runtime(builder)}
  ${reviewer ? `review: ${runtime(reviewer)}` : `# review: { kind: ${RUNTIME_KINDS.find((kind) => kind !== builder)} }`}
review: { same_vendor: ${sameVendor} }

# With false, agents and the code they write run with all your rights.
sandbox: ${sandbox}
`;
}
