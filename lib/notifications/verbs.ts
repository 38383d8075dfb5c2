export { addWebhook, removeWebhook, rotateWebhook } from './endpoints';
export { retryDeliveries, testWebhook } from './resend';
export { getNews, getWebhook, listWebhooks } from './views';
