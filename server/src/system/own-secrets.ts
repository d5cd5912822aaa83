/** `LINECLEAR_FORGE_TOKEN`, `LINECLEAR_SMTP_PASSWORD` */
const OWN_SECRET = /^LINECLEAR_\w*(TOKEN|PASSWORD)$/;

/** Whether a variable holds a secret that was set for Lineclear alone. The user's hooks and commands are not given it. */
export const isOwnSecret = (name: string): boolean => OWN_SECRET.test(name);
