import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ToRead } from '@/components/review/read-on';
import { FileView } from '@/components/text/diff';
import { Inert } from '@/components/text/inert';
import { Disclosure } from '@/components/ui/disclosure';
import { Panel } from '@/components/ui/panel';
import type { Json } from '@/lib/kernel/tool';
import type { CallView } from '@/lib/views/call';
import { asObject, membersOf, shapeOf } from './schema';
import { Rows } from './values';

export function RawJson({ value }: { value: Json }): ReactNode {
  const t = useTranslations('call');
  return (
    <Disclosure summary={t('raw')} className="min-w-0">
      <div className="rounded-md border bg-subtle">
        <FileView text={JSON.stringify(value, null, 2)} />
      </div>
    </Disclosure>
  );
}

interface ArgumentsPanelProps {
  title: string;
  tool: string;
  input: Json;
  call: CallView;
}

/** Exactly what is sent, under the labels of the definition that an admin accepted. */
export function ArgumentsPanel({
  title,
  tool,
  input,
  call: { definition, previousInput },
}: ArgumentsPanelProps): ReactNode {
  const t = useTranslations('call');
  const shape = shapeOf(definition?.inputSchema);
  const given = asObject(input);
  const previous = previousInput === undefined ? undefined : asObject(previousInput);
  // What is left out still has an effect where the tool has a default for it.
  const defaults = membersOf(shape).flatMap(({ name, label, shape: { schema } }) =>
    Object.hasOwn(given, name) || (schema.default ?? null) === null
      ? []
      : `${label}: ${JSON.stringify(schema.default)}`,
  );
  const { endpoint, description } = definition ?? {};
  return (
    <Panel
      flush
      title={
        <>
          {title} <code className="ml-1 font-normal">{tool}</code>
        </>
      }
      aside={endpoint && <code className="wrap-anywhere">{`${endpoint.method} ${endpoint.path}`}</code>}
    >
      {Object.keys({ ...given, ...previous }).length > 0 ? (
        <Rows value={given} shape={shape} previous={previous} />
      ) : (
        <p className="px-3.5 py-2.5 text-muted">{t('noArguments')}</p>
      )}
      <ToRead />
      <div className="flex flex-wrap gap-x-5 gap-y-1 border-t px-3.5 py-2 *:open:w-full">
        {defaults.length > 0 && (
          <p className="w-full text-[13px] text-muted">
            <Inert text={t('defaults', { list: defaults.join(' · ') })} />
          </p>
        )}
        {description && (
          <Disclosure summary={t('described')}>
            <p className="whitespace-pre-wrap text-soft">
              <Inert text={description} />
            </p>
          </Disclosure>
        )}
        <RawJson value={input} />
      </div>
    </Panel>
  );
}
