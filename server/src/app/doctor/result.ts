export interface DoctorResult {
  name: string;
  ok: boolean;
  /** Set on what is worth mending, but stops no run. */
  isWarning?: boolean;
  /** What was found; or what is wrong, and what to do. */
  text: string;
}
