import matter from 'gray-matter';
import { messageOf } from './errors';
import { parseYaml, type Yaml } from './yaml';

export interface FrontMatter extends Yaml {
  present: boolean;
  /** Where its opening `---` is. */
  start: number;
  /** Where the Markdown begins. */
  bodyStart: number;
}

function refuseCode(): never {
  throw new Error('Front matter must be YAML. Remove the language name after the opening `---`.');
}

/** Every scalar is read as text, so that a commit such as `1234e56` keeps its spelling. */
export function parseFrontMatter(text: string): FrontMatter {
  try {
    // gray-matter would run `---js` front matter as code, and caches every input unless it is given options.
    const file = matter(text, { engines: { yaml: () => ({}), javascript: refuseCode } });
    const bodyStart = text.length - file.content.length;
    const source = bodyStart === 0 ? '' : file.matter;
    return { ...parseYaml(source, text.indexOf(source), 'failsafe'), present: bodyStart > 0, start: 0, bodyStart };
  } catch (error) {
    const flaws = [{ span: { start: 0, end: 3 }, message: messageOf(error) }];
    return { ...parseYaml(''), flaws, present: true, start: 0, bodyStart: 0 };
  }
}
