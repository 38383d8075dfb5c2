export const ROLES = ['admin', 'reviewer', 'auditor', 'intake', 'agent', 'trainer', 'learner'] as const;

export type Role = (typeof ROLES)[number];

/** Who may do what. Every core function names one of these. A learner exists only in a lab workspace of their own. */
const ALLOWED = {
  /** Tickets, the skill, the list of tools, and the sessions and actions that one started oneself. */
  read: ['admin', 'reviewer', 'auditor', 'intake', 'agent', 'learner'],
  /** Everyone's sessions and actions, the log, the policy and the people. */
  audit: ['admin', 'reviewer', 'auditor', 'learner'],
  /** Search, and see the columns of an imported file, which agents are not given. */
  browse: ['admin', 'reviewer', 'auditor', 'intake', 'learner'],
  write_tickets: ['admin', 'reviewer', 'intake', 'learner'],
  /** Import a file of tickets, and run them all. */
  work_in_bulk: ['admin', 'reviewer', 'intake'],
  run: ['admin', 'reviewer', 'intake', 'agent', 'learner'],
  /** Suggest, and call tools. */
  propose: ['admin', 'agent'],
  /** Revise, withdraw and close: an agent only what is its own. */
  revise: ['admin', 'reviewer', 'agent', 'learner'],
  /** Decide, release, resume, recover and halt. */
  review: ['admin', 'reviewer', 'learner'],
  /** Decide a batch, and run again, renew or close in bulk. */
  review_in_bulk: ['admin', 'reviewer'],
  /** Change the policy, the classification rules and the skill's contract. */
  configure: ['admin', 'learner'],
  /** Uploaded skills, approved or not. They belong to the installation, so no learner sees them. */
  see_skills: ['admin', 'reviewer', 'auditor'],
  /** Boundary cases and their results, which a lab workspace never has. */
  see_evals: ['admin', 'reviewer', 'auditor'],
  see_connectors: ['admin', 'reviewer', 'auditor'],
  /** Insights, notifications and metrics, which a lab has no use for. */
  oversee: ['admin', 'reviewer', 'auditor'],
  hold_tokens: ['admin', 'reviewer', 'auditor', 'intake', 'agent'],
  teach: ['admin', 'trainer'],
  learn: ['learner'],
  administer: ['admin'],
} as const satisfies Record<string, readonly Role[]>;

export type Permission = keyof typeof ALLOWED;

export function rolesWith(permission: Permission): readonly Role[] {
  return ALLOWED[permission];
}

export function can(actor: { role: Role }, permission: Permission): boolean {
  return rolesWith(permission).includes(actor.role);
}
