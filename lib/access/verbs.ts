export { createSetupLink, join, readJoinLink } from './join';
export { authenticateBrowser, awaitsSetup, signIn, signOut } from './sign-in';
export { authenticateToken, createToken } from './tokens';
