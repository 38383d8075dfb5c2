'use server';

import { redirect } from 'next/navigation';
import { formAction } from '@/app/_server/form-action';
import { submissionHref } from '@/app/_server/submission-href';

async function bytesOf(file: File): Promise<Buffer> {
  return Buffer.from(await file.arrayBuffer());
}

export const uploadSkill = formAction(
  'uploadSkill',
  async (form) => {
    const zip = form.file('zip');
    const paths = form.json('paths');
    const files = form.files('files').map(async (file, index) => ({
      path: (Array.isArray(paths) && (paths[index] as unknown)) || file.name,
      content: await bytesOf(file),
    }));
    return { zip: zip && (await bytesOf(zip)), files: await Promise.all(files), reason: form.text('reason') };
  },
  { after: ({ submission }) => redirect(submissionHref(submission)) },
);

export const removeSkill = formAction(
  'removeSkill',
  (form) => ({ name: form.text('name'), reason: form.text('reason') }),
  { after: ({ submission }) => redirect(submissionHref(submission)) },
);
