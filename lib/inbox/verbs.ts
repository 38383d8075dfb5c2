export { decideBatch, getBatch } from './batch';
export { actInBulk } from './bulk';
