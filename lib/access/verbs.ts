export { authenticateToken, createToken } from './tokens';
