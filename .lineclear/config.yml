version: 1
base: main
source: [client/src, server/src]
additive:
  register:
    - server/src/lint/rules/index.ts
    - server/src/languages/index.ts
    - server/src/workflows/index.ts
    # A gate or a runtime is registered by its name, from which its module is found.
    - server/src/workflows/stages.ts
    - server/src/workflows/names.ts
  edit: [README.md, CHANGELOG.md, docs/, media/config.schema.json]
setup: npm ci
static: [npm run typecheck, npm run lint]
# The other suites install an editor, servers and agents, which the sandbox forbids.
tests: npm run build && npx mocha test/unit/*.test.ts --ignore test/unit/sandbox.test.ts
runtimes:
  default: claude-code
  review: codex
