import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ArgumentsEditor } from '@/components/call/arguments-editor';
import { Button } from '@/components/ui/button';
import { Field, Input, Textarea } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import type { FormAction } from '@/components/ui/form-state';
import { LIMITS } from '@/lib/kernel/limits';
import type { Review } from '@/lib/views/review';
import { useCategoryChoices } from './category-choices';
import { HoldsCard } from './desk';
import { SuggestionFields } from './suggestion-fields';

/** A suggestion is edited through its fields, a file through its path and content, and a call through its arguments. */
export function EditDialog({ review, action }: { review: Review; action: FormAction<unknown> }): ReactNode {
  const t = useTranslations('review.dialogs.edit');
  const choices = useCategoryChoices(review);
  const {
    suggestion,
    changes: [change],
    undoes,
  } = review.card;
  if (undoes || review.skill) return null;
  return (
    <FormDialog
      trigger={
        <Button size="lg" keyHint="E">
          {t('button')}
        </Button>
      }
      title={t(suggestion ? 'titleSuggestion' : change ? 'titleWrite' : 'titleCall')}
      description={t('description')}
      action={action}
      values={{ actionId: review.action.id, fingerprint: review.action.fingerprint }}
      submitLabel={t('submit')}
    >
      <HoldsCard />
      {suggestion ? (
        <SuggestionFields
          choices={choices}
          start={{ category: suggestion.category, recommendation: suggestion.recommendation }}
        />
      ) : !change ? (
        <ArgumentsEditor input={review.card.input} schema={review.call?.definition?.inputSchema} />
      ) : (
        <>
          <Field label={t('path')}>
            <Input name="path" required defaultValue={change.target} className="font-mono" />
          </Field>
          <Field label={t('content')}>
            <Textarea name="content" rows={10} defaultValue={change.after ?? ''} className="font-mono" />
          </Field>
        </>
      )}
      <Field
        label={t(change || suggestion ? 'note' : 'noteOnEdit')}
        optional
        className={change || suggestion ? undefined : 'border-t pt-3'}
      >
        <Input name="note" maxLength={LIMITS.reasonChars} />
      </Field>
    </FormDialog>
  );
}
