/** Why a search proves nothing, and what to do instead. */
export class Void extends Error {}

export const SUPPORTED = "Use grep, rg, git grep, find -name or sed -n 'A,Bp', piped only into grep or wc -l.";
