import { isOwnMemory, siteRules, type MemoryFile, type SiteView } from './policy';
import { bullets, code, codeList, fenced, joinParagraphs, section } from '../../guidance/quote';

/** What every agent on a site is told. It holds no memory, so it may lie in the web root. */
export function describeSite(view: SiteView): string {
  return joinParagraphs([
    `# This WordPress site\n\nYou work in a live WordPress ${view.multisite ? 'network' : 'install'}, served at ${code(view.url)}. ` +
      'This folder is its web root: anyone can fetch a file that you put here, so keep notes and secrets out of it.',
    section('## What you may change', describeRules(view)),
    view.mode === 'owned' ? describeOwned(view) : describeWorkspace(view),
    section('## Memory', describeOwnMemory(view)),
    ...describeParts(view),
  ]);
}

function describeRules(view: SiteView): string {
  const { layout, logs, serviceUser } = view;
  const shown = (paths: string[]): string => codeList(paths.map((path) => path.replace(layout.root, '')));
  const writable = siteRules(view).flatMap(({ path, write }) => (write ? [path] : []));
  return bullets([
    `Read the installed source to learn how this site really behaves: ${shown([`${layout.root}wp-includes/`, layout.plugins, layout.themes])}.`,
    `You may write ${shown(writable)}.`,
    'The rest of the install is read-only, by any tool: WordPress core always, and so are your own instructions and settings.',
    logs.length > 0 && `When something breaks, read the logs, which you may not change: ${shown(logs)}.`,
    serviceUser && `You run as the user ${code(serviceUser)}. Where the system denies you, ask a person.`,
  ]);
}

function describeOwned({ owned, uncaptured, program, serviceUser }: SiteView): string {
  const capture = code(`${program} site capture`);
  return section(
    '## Changing code',
    bullets([
      owned.length === 0
        ? "No plugin or theme is declared as the site's own, so none is editable."
        : "Edit the site's own plugins and themes in place. Visitors get each edit at once: run `php -l` on it, then load the page.",
      owned.length > 0 &&
        (serviceUser
          ? 'They are saved as a restore point when an operator runs `lineclear site capture`, and not before.'
          : `Run ${capture} before and after a change, to save them as a restore point.`),
      uncaptured.length > 0 &&
        `Changes to ${codeList(uncaptured)} are not captured, and nothing can restore them. Tell the user the old and the new text.`,
    ]),
  );
}

function describeWorkspace({ project, program }: SiteView): string {
  if (!project) return '';
  return section(
    '## Changing code',
    `Changes go through the Lineclear pipeline of ${code(project)}. File a request, in the words of whoever asked:`,
    fenced(`${program} site request short-id 'What is wanted, and why'`),
    'A person picks requests, waives gates and merges. You do none of these.',
  );
}

function describeOwnMemory({ memory }: SiteView): string {
  return (
    `Add what a later session should know to ${codeList(memory.filter(isOwnMemory).map(({ path }) => path))}, briefly, and never a password or token. ` +
    `If you were not given your memory at the start, or only a part of it, read it now:\n\n${bullets(memory.map(({ path }) => code(path)))}`
  );
}

/** A part that is absent adds nothing. */
function describeParts(view: SiteView): string[] {
  const { wpCli, chat, dataMachine, workspace, homeboy, gateway, claudeProvider } = view;
  const parts: Record<string, string | false | undefined> = {
    Multisite:
      view.multisite && 'Its sites share code and users, and each has its own options and content. Say which you mean.',
    'WP-CLI': wpCli && `Use ${code(wpCli)} to read and change content and settings.`,
    Chat: chat && `People also reach you through ${chat}. Keep those replies short, and put no secret in them.`,
    'Data Machine':
      dataMachine &&
      `It keeps your memory files, composes this one, and runs scheduled flows.${wpCli ? ` See ${code(`${wpCli} help datamachine`)}.` : ''}`,
    'Data Machine Code': workspace && `It keeps git checkouts and their worktrees in ${code(workspace)}.`,
    Homeboy: homeboy && `This site is a Homeboy project. Begin with ${code(`homeboy project show ${homeboy}`)}.`,
    'AI gateway': gateway && `The model ${code(gateway)} is served by this site, so it stops when the site does.`,
    'Claude Code provider': claudeProvider && "WordPress's own AI client can use Claude Code as its provider.",
  };
  return Object.entries(parts).map(([title, text]) => section(`## ${title}`, text || ''));
}

export function describeMemory(files: readonly (MemoryFile & { text: string })[]): string {
  return joinParagraphs(
    files.map(({ name, path, text }) => text && `## Memory: ${name}\n\nFrom ${code(path)}:\n\n${fenced(text)}`),
  );
}
