/** What a tool that runs several commands puts before each line: `[a]`, `[a]:`, `a:`, `a:test:`, `packages/a test:` or `test:a |`. */
export const WORKSPACE_LABEL = String.raw`(?:➤ YN0000: )?(\[[^\]\n]{1,200}\]:?|\S{1,200}:|\S{1,200} \S{1,100}:|\S{1,100} +\|)`;
