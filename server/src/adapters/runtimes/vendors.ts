const MAKERS: [string, RegExp][] = [
  ['anthropic', /claude|\b(opus|sonnet|haiku)\b/],
  ['deepseek', /deepseek/],
  ['openai', /gpt|codex|\bo[134]\b/],
  ['google', /gemini|gemma/],
  ['xai', /grok/],
  ['mistral', /mistral|mixtral|codestral|devstral|magistral/],
  ['alibaba', /qwen|qwq/],
  ['moonshot', /kimi/],
  ['zhipu', /\bglm/],
  ['minimax', /minimax/],
  ['meta', /\b(code)?llama/],
];

/** Who made a model, whoever serves it. A provider's name tells nothing: `openai/` may be any compatible server. */
export function makerOf(model = ''): string {
  const name = model.slice(model.indexOf('/') + 1).toLowerCase();
  return MAKERS.find(([, pattern]) => pattern.test(name))?.[0] ?? 'unknown';
}

/** Each provider's variables, hosts and usual URL, by OpenCode's name for it. */
export const PROVIDERS: Record<string, { variables: string[]; hosts: string[]; endpoint?: string } | undefined> = {
  anthropic: {
    variables: ['ANTHROPIC_*'],
    hosts: ['*.anthropic.com', 'claude.ai', 'claude.com', '*.claude.com'],
    endpoint: 'https://api.anthropic.com',
  },
  openai: {
    variables: ['OPENAI_*'],
    hosts: ['*.openai.com', 'chatgpt.com', '*.chatgpt.com'],
    endpoint: 'https://api.openai.com',
  },
  google: {
    variables: ['GEMINI_API_KEY', 'GOOGLE_*API_KEY'],
    hosts: ['generativelanguage.googleapis.com'],
    endpoint: 'https://generativelanguage.googleapis.com',
  },
  'google-vertex': {
    variables: ['GOOGLE_*', 'GCLOUD_PROJECT', 'CLOUD_ML_REGION', 'VERTEX_*'],
    hosts: ['*.googleapis.com'],
  },
  'amazon-bedrock': { variables: ['AWS_*'], hosts: ['*.amazonaws.com', '*.api.aws'] },
  azure: {
    variables: ['AZURE_*'],
    hosts: ['*.openai.azure.com', '*.services.ai.azure.com', 'login.microsoftonline.com'],
  },
  'github-copilot': { variables: [], hosts: ['*.githubcopilot.com'] },
  opencode: {
    variables: ['OPENCODE_API_KEY'],
    hosts: ['opencode.ai', '*.opencode.ai'],
    endpoint: 'https://opencode.ai',
  },
  openrouter: { variables: ['OPENROUTER_*'], hosts: ['openrouter.ai'], endpoint: 'https://openrouter.ai' },
  xai: { variables: ['XAI_*'], hosts: ['api.x.ai'], endpoint: 'https://api.x.ai' },
  mistral: { variables: ['MISTRAL_*'], hosts: ['api.mistral.ai'], endpoint: 'https://api.mistral.ai' },
  deepseek: { variables: ['DEEPSEEK_*'], hosts: ['api.deepseek.com'], endpoint: 'https://api.deepseek.com' },
  groq: { variables: ['GROQ_*'], hosts: ['api.groq.com'], endpoint: 'https://api.groq.com' },
};
