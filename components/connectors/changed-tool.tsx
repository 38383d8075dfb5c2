import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Form, SubmitButton } from '@/components/ui/form';
import type { FormAction } from '@/components/ui/form-state';
import type { ToolView } from '@/lib/views/connectors';
import { DefinitionDiff } from './definition-diff';

/** `accept` is left out for a viewer who may only look. */
export function ChangedTool({ tool, accept }: { tool: ToolView; accept?: FormAction<unknown> }): ReactNode {
  const t = useTranslations('connectors.changed');
  const { name, digest, acceptedText = '', text } = tool;
  const why = <p className="min-w-0 flex-1 basis-64 text-soft">{t(accept ? 'why' : 'askAdmin')}</p>;
  return (
    <DefinitionDiff title={t('title', { tool: name })} before={acceptedText} after={text}>
      {accept ? (
        <Form action={accept} values={{ tool: name, digest }}>
          <div className="flex flex-wrap items-center gap-3">
            {why}
            <SubmitButton>{t('accept')}</SubmitButton>
          </div>
        </Form>
      ) : (
        why
      )}
    </DefinitionDiff>
  );
}
