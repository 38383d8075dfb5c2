import { defineTables } from '../schema';
import { sqliteKit } from '../schema/kit';

export const tables = defineTables(sqliteKit);
