import { text as readAll } from 'node:stream/consumers';
import { UserError } from '../../system/errors';
import { sessionContext, startAgent } from '../../wordpress/setup/agent';
import { commitOwned } from '../../wordpress/setup/capture';
import { postToChat } from '../../wordpress/setup/chat/notify';
import { SITE_RUNTIMES } from '../../wordpress/setup/choices';
import { fileRequest } from '../../wordpress/setup/pipeline';
import { openSite } from '../../wordpress/setup/record';

interface Options {
  wpPath?: string;
}

export async function agent(words: string[], options: Options & { runtime?: string }): Promise<void> {
  const site = openSite(options.wpPath);
  const named = SITE_RUNTIMES.find((kind) => kind === words[0]);
  const wanted = named ?? options.runtime ?? site.choices.runtime[0];
  const kind = site.choices.runtime.find((each) => each === wanted);
  if (!kind) {
    throw new UserError(
      `This site is set up for ${site.choices.runtime.join(', ')}, so ${wanted} would have no rules. See \`site setup --runtime\`.`,
    );
  }
  process.exitCode = await startAgent(site, kind, words.slice(named ? 1 : 0));
}

export async function capture(options: Options & { message?: string }): Promise<void> {
  const { store, commit, isNew } = await commitOwned(
    openSite(options.wpPath),
    options.message || 'Capture the owned sources',
  );
  console.log(`${isNew ? 'Captured as' : 'Nothing has changed since'} ${commit.slice(0, 12)}, in ${store}`);
}

export async function request(id: string, text: string | undefined, options: Options): Promise<void> {
  const site = openSite(options.wpPath);
  console.log(`Filed ${fileRequest(site, id, text ?? (await readAll(process.stdin)))}. A person picks it from there.`);
}

export async function notify(text: string | undefined, options: Options & { to?: string }): Promise<void> {
  const site = openSite(options.wpPath);
  // The pipeline's `notify` command gets the text in this variable, and JSON on standard input.
  await postToChat(site, text ?? process.env.LINECLEAR_MESSAGE ?? (await readAll(process.stdin)), options.to);
}

export async function context(file: string): Promise<void> {
  process.stdout.write(await sessionContext(openSite(undefined), file));
}
