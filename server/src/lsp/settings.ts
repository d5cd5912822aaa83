import * as z from 'zod';

const folders = z.array(z.string());

const settingsSchema = z.object({
  trusted: z.boolean(),
  /** For every workspace folder, or for each by its URI. */
  planFolders: z.union([folders, z.record(z.string(), folders)]),
  debounceMs: z.number().min(0).max(10_000),
});

export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = { trusted: true, planFolders: [], debounceMs: 120 };

/** Lays what a client sent over the present settings. A bad value is reported, and changes no other. */
export function readSettings(sent: unknown, present: Settings, complain: (message: string) => void): Settings {
  const settings = { ...present };
  for (const [name, schema] of Object.entries(settingsSchema.shape)) {
    const value = (sent as Record<string, unknown> | null | undefined)?.[name];
    if (value === undefined) continue;
    const result = schema.safeParse(value);
    if (result.success) Object.assign(settings, { [name]: result.data });
    else if (name === 'trusted') settings.trusted = false;
    if (!result.success)
      complain(`Lineclear cannot use the setting ${name}: ${JSON.stringify(value)} is not a valid value.`);
  }
  return settings;
}
