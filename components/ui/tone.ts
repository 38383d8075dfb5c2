export type Tone = 'neutral' | 'info' | 'success' | 'warning' | 'danger';

/** A tone's text on its own ground. */
export const TONE_COLOURS: Record<Tone, string> = {
  neutral: 'bg-hover text-soft',
  info: 'bg-accent-soft text-accent',
  success: 'bg-success-soft text-success',
  warning: 'bg-warning-soft text-warning',
  danger: 'bg-danger-soft text-danger',
};
