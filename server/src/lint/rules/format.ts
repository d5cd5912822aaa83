import { posix } from 'node:path';
import { CONFIG_FILE, LOCAL_CONFIG_FILE, SPECS_FOLDER } from '../../model/layout';
import type { Flaw } from '../../model/span';
import { parseSpec } from '../../model/spec';
import { readText } from '../../repo/tree';
import { frontMatterProblems } from '../format/agent';
import { correctionProblems } from '../format/correction';
import { toleratedFlawProblem } from '../format/file';
import { metadataProblems } from '../format/metadata';
import type { Context, Page, Problem, Rule } from '../rule';

export const format: Rule = {
  name: 'format',
  kinds: ['config', 'agent', 'plain-agent', 'spec', 'correction'],
  async check(page, context) {
    if (page.kind === 'config') return configProblems(page, context);
    if (page.kind === 'correction') return correctionProblems(page, context);
    if (page.kind === 'spec') return specProblems(page, context);
    return [
      ...frontMatterProblems(page, context),
      ...(page.kind === 'agent' ? await metadataProblems(page, context) : []),
    ];
  },
};

const error = ({ span, message }: Flaw): Problem => ({ span, message, severity: 'error' });

/** The two files make one config, and each is shown its own flaws. */
async function configProblems({ path, text }: Page, { code }: Context): Promise<Problem[]> {
  const { parseConfig } = await import('../../model/config');
  const isLocal = path.endsWith(LOCAL_CONFIG_FILE);
  const own = isLocal ? LOCAL_CONFIG_FILE : CONFIG_FILE;
  const other = code && path === own ? await readText(code, isLocal ? CONFIG_FILE : LOCAL_CONFIG_FILE) : undefined;
  const { flaws } = isLocal ? parseConfig(other ?? '', text) : parseConfig(text, other);
  return flaws.filter(({ file }) => file === own).map(error);
}

function specProblems({ path, text, front, blocks }: Page, { unknownBase }: Context): Problem[] {
  const { spec, flaws } = parseSpec(text, front, blocks);
  const problems = [
    ...flaws.map(error),
    ...front.slips.filter(({ kind }) => kind === 'colon').map((slip) => toleratedFlawProblem(slip, 'warning')),
  ];
  if (unknownBase) {
    const message = `\`base: ${spec?.base}\` is no commit of this repository, so the working tree was checked instead. Fetch that commit, or correct or remove \`base\`.`;
    problems.push(error({ span: front.spanOf(['base']), message }));
  }
  const { dir, name } = posix.parse(path);
  if (dir === SPECS_FOLDER && spec?.request !== undefined && spec.request !== name) {
    const message = `This file is the spec of \`${name}\`, but says \`request: ${spec.request}\`. Make the two agree.`;
    problems.push({ span: front.spanOf(['request']), severity: 'warning', message });
  }
  return problems;
}
