export const ROLES = ['admin', 'reviewer', 'auditor', 'intake', 'agent'] as const;

export type Role = (typeof ROLES)[number];

/** Who may do what. Every core function names one of these. */
const ALLOWED = {
  /** Tickets, the skill, the list of tools, and the sessions and actions that one started oneself. */
  read: ROLES,
  /** Everyone's sessions and actions, the log, the policy and the people. */
  audit: ['admin', 'reviewer', 'auditor'],
  write_tickets: ['admin', 'reviewer', 'intake'],
  run: ['admin', 'reviewer', 'intake', 'agent'],
  /** Suggest, and call tools. */
  propose: ['admin', 'agent'],
  /** Revise, withdraw and close: an agent only what is its own. */
  revise: ['admin', 'reviewer', 'agent'],
  /** Decide, release, resume, recover and halt. */
  review: ['admin', 'reviewer'],
  administer: ['admin'],
} as const satisfies Record<string, readonly Role[]>;

export type Permission = keyof typeof ALLOWED;

export function rolesWith(permission: Permission): readonly Role[] {
  return ALLOWED[permission];
}

export function can(actor: { role: Role }, permission: Permission): boolean {
  return rolesWith(permission).includes(actor.role);
}
