'use server';

import { formAction } from '@/app/_server/form-action';
import { siteOrigin } from '@/app/_server/request';
import { redirect } from 'next/navigation';

export const addWebhook = formAction('addWebhook', async (form) => ({
  name: form.text('name'),
  url: form.text('url'),
  format: form.text('format'),
  topics: form.list('topics'),
  withText: form.checked('withText'),
  locale: form.text('locale'),
  origin: await siteOrigin(),
}));

export const testWebhook = formAction('testWebhook', (form) => ({ id: form.text('id') }));

export const retryDeliveries = formAction('retryDeliveries', (form) => ({
  id: form.text('id'),
  deliveryId: form.text('deliveryId'),
}));

export const rotateWebhook = formAction('rotateWebhook', (form) => ({
  id: form.text('id'),
  url: form.text('url'),
  endEarlier: form.checked('endEarlier'),
}));

export const removeWebhook = formAction('removeWebhook', (form) => ({ id: form.text('id') }), {
  after: () => redirect('/notifications'),
});
