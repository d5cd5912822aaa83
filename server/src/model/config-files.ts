// Kept apart from the schema, so that finding a project does not load zod.

export const CONFIG_FILE = '.lineclear/config.yml';
export const LOCAL_CONFIG_FILE = '.lineclear/config.local.yml';
