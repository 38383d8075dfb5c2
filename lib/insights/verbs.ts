export { getInsights } from './view';
