import { Pencil, Plus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Field, Input, Textarea } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import type { FormAction } from '@/components/ui/form-state';
import { LIMITS } from '@/lib/kernel/limits';
import type { TicketVersion } from '@/lib/tickets/versions';
import { MarkerFields } from './marker-fields';

interface TicketDialogProps {
  ticket?: TicketVersion;
  /** What a new ticket's form starts with. */
  starter?: { key: string; example: string };
  action: FormAction<unknown>;
}

/** A new ticket, or with `ticket`, its next version. */
export function TicketDialog({ ticket, starter, action }: TicketDialogProps): ReactNode {
  const t = useTranslations('tickets');
  const kind = ticket ? 'edit' : 'new';
  return (
    <FormDialog
      trigger={
        <Button variant={ticket ? 'secondary' : 'primary'}>
          {ticket ? <Pencil aria-hidden /> : <Plus aria-hidden />}
          {t(`${kind}.button`)}
        </Button>
      }
      title={t(`${kind}.title`, { key: ticket?.key ?? '' })}
      description={t(`${kind}.description`)}
      action={action}
      values={ticket ? { key: ticket.key, basedOn: ticket.version } : { basedOn: 0 }}
      submitLabel={t(`${kind}.submit`)}
    >
      <div className={ticket ? undefined : 'grid gap-4 sm:grid-cols-[10rem_1fr]'}>
        {!ticket && (
          <Field label={t('fields.key')}>
            <Input name="key" required placeholder="T-1001" autoComplete="off" defaultValue={starter?.key} />
          </Field>
        )}
        <Field label={t('fields.title')} optional>
          <Input name="title" maxLength={LIMITS.titleChars} autoComplete="off" defaultValue={ticket?.title ?? ''} />
        </Field>
      </div>
      <Field label={t('fields.description')} hint={t('fields.descriptionHint')}>
        <Textarea
          name="description"
          required
          rows={6}
          placeholder={starter?.example}
          defaultValue={ticket?.description}
        />
      </Field>
      <MarkerFields risk={ticket?.risk} source={ticket?.source} />
    </FormDialog>
  );
}
