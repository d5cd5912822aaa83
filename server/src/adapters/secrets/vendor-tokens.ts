/** Tokens that secretlint's recommended rules do not know, and that are never meant for a repository. */
export const LIVE_TOKENS: Record<string, string> = {
  'a Stripe live key': String.raw`[sr]k_live_[A-Za-z\d]{20,250}`,
  'a GitLab token': String.raw`gl(?:pat|dt|rt|ptt)-[\w-]{20,250}(?:\.\w\w\.\w{9})?`,
  'a Google API key': String.raw`AIza[\w-]{35}`,
  'a Google client secret': String.raw`GOCSPX-[\w-]{28}`,
  'an Anthropic token': String.raw`sk-ant-[a-z]{3,5}\d\d-[\w-]{40,250}`,
  'an OpenAI key': String.raw`sk-(?:proj|svcacct|admin)-[\w-]{40,250}`,
  'an OpenRouter key': String.raw`sk-or-v1-[a-f\d]{64}`,
  'a Hugging Face token': String.raw`hf_[A-Za-z\d]{34,40}`,
  'a PyPI token': String.raw`pypi-AgE[\w-]{50,500}`,
  'a DigitalOcean token': String.raw`do[opr]_v1_[a-f\d]{64}`,
  'a Brevo key': String.raw`xkeysib-[a-f\d]{64}-\w{16}`,
  'a HubSpot token': String.raw`pat-(?:na|eu)\d-[a-f\d-]{36}`,
};

/** Looser than what blocks a run: hiding a made-up token costs nothing. secretlint is too slow for a stream. */
const OTHER_TOKENS = [
  String.raw`gh[pousr]_\w{20,250}`,
  String.raw`github_pat_\w{20,250}`,
  String.raw`(?:AKIA|ASIA)[A-Z\d]{16}`,
  String.raw`xox[abeoprs]-[\w-]{10,250}`,
  String.raw`xapp-\d-[\w-]{10,250}`,
  String.raw`sk-(?:ant|proj)-[\w-]{16,250}`,
  String.raw`sk-[A-Za-z\d]{20,250}`,
  String.raw`(?:[sr]k_(?:test|live)|whsec)_[A-Za-z\d]{10,250}`,
  String.raw`npm_[A-Za-z\d]{36}`,
  String.raw`shp(?:pa|ca|at|ss)_[A-Za-z\d]{32,64}`,
  String.raw`lin_api_\w{32,128}`,
  String.raw`SG\.[\w-]{16,128}\.[\w-]{16,128}`,
  String.raw`ops_ey[A-Za-z\d+/=]{100,1400}`,
  String.raw`ya29\.[\w.-]{20,2000}`,
  String.raw`cs_[a-f\d]{40}`,
  String.raw`key-[a-f\d]{32}`,
  String.raw`eyJ[\w-]{8,2000}\.[\w-]{8,12000}\.[\w-]{0,2000}`,
];

/** A token starts a word, or follows an escape such as `\n` or `%3D`. */
export const tokenPattern = (source: string): RegExp =>
  new RegExp(String.raw`(?<![A-Za-z\d](?<!\\[nrt]|%[\dA-F]{2}|\[\d{0,3}m))(?:${source})`, 'g');

export const ANY_TOKEN = tokenPattern([...Object.values(LIVE_TOKENS), ...OTHER_TOKENS].join('|'));

/** Addresses whose path is the secret, and Mailchimp's keys, which are known by their end. */
export const OTHER_SECRETS = [
  /(?:hooks\.slack\.com\\?\/(?:services|workflows|triggers)\\?\/|discord(?:app)?\.com\\?\/api\\?\/webhooks\\?\/|hooks\.zapier\.com\\?\/hooks\\?\/|api\.telegram\.org\\?\/bot)((?:[\w:/-]|\\\/){20,250})/g,
  /\b[a-f\d]{32}-us\d{1,2}\b/g,
];
