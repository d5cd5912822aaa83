// The registry of what WordPress provides. No other file of app/ imports wordpress/, and the layers below never do.
import type { BoardBackend } from '../adapters/boards/backend';
import type { DocsSite } from '../engine/site';
import type { Config } from '../model/config';
import { wordpressBoard } from '../wordpress/board';
import { wordpressDocs } from '../wordpress/docs/deliver';

export { wordpressGuards as guards } from '../wordpress/guards';
export { describeSitesTo } from '../wordpress/guidance';
export { siteInstructions } from '../wordpress/setup/pipeline';
export { installAround } from '../wordpress/setup/record';
export { siteFolderGuidance } from '../wordpress/setup/agent';
export { siteChecks } from '../wordpress/twin/diagnose';
export { discoverSite, type FoundSite } from '../wordpress/twin/discover';
export { PrivateWords } from '../wordpress/twin/private-words';
export { openSiteReader } from '../wordpress/twin/reader';
export { createSite } from '../wordpress/twin/site';
export { usesTestLibrary } from '../wordpress/twin/test-suite';

export const docsSiteOf = ({ docs }: Config, signal?: AbortSignal): DocsSite | undefined =>
  docs.target === 'wordpress' ? wordpressDocs(docs, signal) : undefined;

export const siteBoardOf = ({ board }: Config): BoardBackend | undefined =>
  board.kind === 'wordpress' ? wordpressBoard(board) : undefined;
