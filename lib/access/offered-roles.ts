import type { Role } from '@/lib/kernel/roles';

/** The roles of people who sign in. */
export const PERSON_ROLES = ['admin', 'reviewer', 'auditor', 'intake', 'trainer'] as const satisfies Role[];

/** The roles that an admin can give a program's token: those that cannot decide. */
export const PROGRAM_ROLES = ['agent', 'intake', 'auditor'] as const satisfies Role[];
