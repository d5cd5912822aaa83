version: 1
base: main
source: [client/src, server/src]
additive:
  register:
    - server/src/lint/rules/index.ts
    - server/src/adapters/runtimes/registry.ts
    - server/src/adapters/forges/index.ts
    # The editor knows a gate, a runtime or a forge by name, and imports nothing of the engine.
    - server/src/workflows/stages.ts
    - { file: server/src/workflows/names.ts, line: 'export const (RUNTIME|FORGE)_KINDS = \[[^\]]+\] as const;', replace: true }
  edit: [README.md, CHANGELOG.md, docs/, media/config.schema.json]
setup: npm ci
static: [npm run typecheck, npm run lint]
# The other suites install an editor, servers and agents, which the sandbox forbids.
tests: npm run build && npx mocha test/unit/*.test.ts --ignore test/unit/sandbox.test.ts
runtimes:
  default: claude-code
  review: codex
