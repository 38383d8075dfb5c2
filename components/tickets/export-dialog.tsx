import { Download } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Field, Radio, Select } from '@/components/ui/field';

/** `files` are the names that tickets were imported from, newest first. */
export function ExportDialog({ files }: { files: string[] }): ReactNode {
  const t = useTranslations('tickets.export');
  return (
    <Dialog
      title={t('title')}
      description={t('description')}
      trigger={
        <Button>
          <Download aria-hidden />
          {t('button')}
        </Button>
      }
    >
      <form action="/export" className="space-y-4">
        {files.length > 0 && (
          <Field label={t('which')}>
            <Select name="file" defaultValue={files[0]}>
              {files.map((name) => (
                <option key={name} value={name}>
                  {t('fromFile', { name })}
                </option>
              ))}
              <option value="">{t('all')}</option>
            </Select>
          </Field>
        )}
        <fieldset className="space-y-2">
          <legend className="mb-1.5 text-[13px] font-medium">{t('format')}</legend>
          <Radio name="format" value="csv" label="CSV" hint={t('csv')} defaultChecked />
          <Radio name="format" value="json" label="JSON" hint={t('json')} />
        </fieldset>
        <DialogActions closeLabel={t('close')}>
          <Button type="submit" variant="primary">
            {t('submit')}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
