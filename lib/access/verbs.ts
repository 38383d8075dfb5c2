export { createInvitation, listInvitations, revokeInvitation } from './invitations';
export { createSetupLink, join, readJoinLink } from './join';
export { listTokens } from './list-tokens';
export { changeRole, listMembers, removeMember } from './members';
export { createResetLink, readResetLink, resetPassword } from './password-reset';
export { revokeToken } from './revoke-tokens';
export { authenticateBrowser, awaitsSetup, signIn, signOut } from './sign-in';
export { authenticateToken, createToken } from './tokens';
