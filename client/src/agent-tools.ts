import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { EventEmitter, lm, McpStdioServerDefinition, Uri, workspace, type Disposable } from 'vscode';
import manifest from '../../package.json';
import { stateFolder } from '../../server/src/record/home';
import { hookProgramFile, noteHookProgram } from '../../server/src/record/hook-program';
import { OWN_PROCESS } from './environment';
import type { CommandLine } from './program';
import { CONFIG, findProjects } from './projects';
import { projectName } from './views/project-name';

async function serversOf(program: CommandLine): Promise<McpStdioServerDefinition[]> {
  const projects = workspace.isTrusted ? await findProjects() : [];
  const env = { ...OWN_PROCESS, LINECLEAR_HOME: stateFolder() };
  return projects.map((project) => {
    const label = projects.length === 1 ? 'Lineclear' : `Lineclear (${projectName(project, projects)})`;
    const server = new McpStdioServerDefinition(label, process.execPath, [program.path, 'mcp'], env, manifest.version);
    server.cwd = Uri.file(project);
    return server;
  });
}

/** Offers `lineclear mcp` to the editor's own agent, once for each project. */
export function offerAgentTools(program: CommandLine): Disposable[] {
  const changed = new EventEmitter<void>();
  const configs = workspace.createFileSystemWatcher(`**/${CONFIG}`, false, true);
  const causes = [
    workspace.onDidGrantWorkspaceTrust,
    workspace.onDidChangeWorkspaceFolders,
    configs.onDidCreate,
    configs.onDidDelete,
  ];
  const provider = lm.registerMcpServerDefinitionProvider('lineclear', {
    onDidChangeMcpServerDefinitions: changed.event,
    provideMcpServerDefinitions: () => serversOf(program),
    async resolveMcpServerDefinition(server: McpStdioServerDefinition) {
      server.env = { ...server.env, PATH: (await program.environment()).PATH ?? null };
      return server;
    },
  });
  return [provider, changed, configs, ...causes.map((cause) => cause(() => changed.fire()))];
}

/** An update moves the extension. If the plugin runs an installed extension's command line, it gets this one. */
export async function updateHookProgram({ path }: CommandLine): Promise<void> {
  const extensions = dirname(dirname(dirname(path)));
  if (existsSync(hookProgramFile()) && (await readFile(hookProgramFile(), 'utf8')).includes(extensions))
    await noteHookProgram(path);
}
