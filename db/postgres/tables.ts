import { defineTables } from '../schema';
import { postgresKit } from './kit';

export const tables = defineTables(postgresKit);
