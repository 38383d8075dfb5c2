import { clsx } from 'clsx';
import { Check, X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { isJsonObject } from '@/lib/kernel/json';
import type { Json, JsonObject } from '@/lib/kernel/tool';
import { isUnwieldy, itemShape, membersOf, own, type Member, type Shape } from './schema';

/** What is not text never looks like text, so "No" and `false` cannot be mistaken for each other. */
function Token({ children }: { children: ReactNode }): ReactNode {
  return <Badge className="align-top">{children}</Badge>;
}

function Text({ text, block }: { text: string; block?: boolean }): ReactNode {
  const long = block ?? /[\r\n]/.test(text);
  // A space at either end would otherwise be lost against the page.
  const padded = !long && text !== text.trim();
  return (
    <div
      className={clsx(
        'whitespace-break-spaces',
        long && 'rounded-md border bg-subtle px-2.5 py-1.5 font-mono text-xs/5',
        padded && 'w-fit rounded border border-warning-line bg-warning-soft',
      )}
    >
      <Inert text={text.replaceAll('\r', '␍')} />
    </div>
  );
}

/** Any JSON value, whole. Nothing folds away or scrolls out of sight. */
export function Value({ value, shape }: { value: Json; shape: Shape }): ReactNode {
  const t = useTranslations('call.value');
  if (value === null) return <Token>{t('null')}</Token>;
  if (typeof value === 'number') return <span className="font-mono font-semibold">{value}</span>;
  if (typeof value === 'string') return value === '' ? <Token>{t('emptyText')}</Token> : <Text text={value} />;
  if (typeof value === 'boolean') {
    return (
      <Token>
        {value ? <Check aria-hidden /> : <X aria-hidden />}
        {t(value ? 'yes' : 'no')}
      </Token>
    );
  }
  if (Object.keys(value).length === 0) return <Token>{t(isJsonObject(value) ? 'emptyObject' : 'emptyList')}</Token>;
  if (isUnwieldy(value)) return <Text block text={JSON.stringify(value, null, 2)} />;
  if (isJsonObject(value)) return <Nested value={value} shape={shape} />;
  return (
    <ol className="space-y-1.5">
      {value.map((item, index) => (
        <li key={index} className="flex gap-2">
          <span aria-hidden className="min-w-4 shrink-0 text-right font-mono text-xs/5 text-muted select-none">
            {index + 1}.
          </span>
          <div className="min-w-0 flex-1">
            <Value value={item} shape={itemShape(shape)} />
          </div>
        </li>
      ))}
    </ol>
  );
}

/** A title is the upstream's word, so the argument's real name stands beside one that differs from it. */
export function Label({ member: { name, label } }: { member: Pick<Member, 'name' | 'label'> }): ReactNode {
  const bare = (text: string): string => text.replace(/[\s_-]/g, '').toLowerCase();
  return (
    <>
      <Inert text={label || '""'} />
      {bare(label) !== bare(name) && (
        <code className="ml-1.5 text-xs font-normal text-muted">
          <Inert text={name} />
        </code>
      )}
    </>
  );
}

function Nested({ value, shape }: { value: JsonObject; shape: Shape }): ReactNode {
  return (
    <dl className="space-y-1 border-l-2 pl-2.5">
      {membersOf(shape, value)
        .filter(({ name }) => Object.hasOwn(value, name))
        .map((member) => (
          <div key={member.name} className="flex flex-wrap gap-x-3 gap-y-0.5">
            <dt className="min-w-20 text-[13px]/5 text-muted" title={member.description}>
              <Label member={member} />
            </dt>
            <dd className="min-w-0 flex-1 basis-32 has-[dl,ol,.border]:basis-full">
              <Value value={value[member.name] ?? null} shape={member.shape} />
            </dd>
          </div>
        ))}
    </dl>
  );
}

interface RowsProps {
  value: JsonObject;
  shape: Shape;
  /** The value as it was before an edit. */
  previous?: JsonObject;
}

/** The top level of a call's arguments or of its result: one labelled row each. */
export function Rows({ value, shape, previous = value }: RowsProps): ReactNode {
  const t = useTranslations('call.value');
  const either = { ...previous, ...value };
  if (isUnwieldy(Object.keys(either))) return <Text block text={JSON.stringify(value, null, 2)} />;
  const members = membersOf(shape, either).filter(({ name }) => Object.hasOwn(either, name));
  return (
    <dl className="divide-y">
      {members.map((member) => {
        const [now, before] = [own(value, member.name), own(previous, member.name)];
        const shown = (each: Json | undefined): ReactNode =>
          each === undefined ? <Token>{t('notGiven')}</Token> : <Value value={each} shape={member.shape} />;
        return (
          <div
            key={member.name}
            className="grid gap-x-5 gap-y-1 px-3.5 py-2 @xl:grid-cols-[minmax(0,1fr)_minmax(0,2fr)]"
          >
            <dt>
              <span className="text-[13px] font-medium">
                <Label member={member} />
              </span>
              {member.description && (
                <span className="block text-xs text-muted">
                  <Inert text={member.description} />
                </span>
              )}
            </dt>
            <dd className="min-w-0 space-y-1">
              {shown(now)}
              {JSON.stringify(now) !== JSON.stringify(before) && (
                <div className="flex gap-2 text-muted">
                  <Badge tone="info">{t('was')}</Badge>
                  <div className="min-w-0 flex-1">{shown(before)}</div>
                </div>
              )}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
