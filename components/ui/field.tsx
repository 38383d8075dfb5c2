'use client';

import { clsx } from 'clsx';
import { ChevronDown } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { createContext, use, useId, type ComponentProps, type ReactNode } from 'react';
import { useForm } from './form';

const FieldContext = createContext<{ id?: string; 'aria-describedby'?: string }>({});

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  optional?: boolean;
  className?: string;
  /** One `Input`, `Textarea` or `Select`. */
  children: ReactNode;
}

export function Field({ label, hint, optional, className, children }: FieldProps): ReactNode {
  const t = useTranslations('ui');
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className={clsx('flex min-w-0 flex-col gap-1.5', className)}>
      <div className="flex items-baseline gap-2">
        <label htmlFor={id} className="text-[13px] font-medium">
          {label}
        </label>
        {optional && <span className="text-xs text-muted">{t('optional')}</span>}
      </div>
      <FieldContext value={{ id, 'aria-describedby': hintId }}>{children}</FieldContext>
      {hint && (
        <p id={hintId} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

interface Wiring {
  id?: string;
  'aria-describedby'?: string;
  'aria-invalid'?: true;
}

/** Ties a control to its label, and to the form's last answer: whether it was at fault, and what it held. */
function useControl<Props extends { name?: string; value?: unknown }>(props: Props): Props & Wiring {
  const { problem, typed } = useForm();
  const { name, value } = props;
  // A verb may take the field inside an object, as in "suggestion.category".
  const atFault = name !== undefined && (problem?.field === name || problem?.field?.endsWith(`.${name}`));
  const held = name === undefined || value !== undefined ? undefined : typed?.[name];
  return {
    ...use(FieldContext),
    'aria-invalid': atFault || undefined,
    ...props,
    ...(held && { defaultValue: held[0] ?? '' }),
  };
}

// Phones zoom in on a field whose text is smaller than 16px.
const CONTROL =
  'w-full min-w-0 rounded-md border border-control bg-surface px-2.5 text-base text-ink placeholder:text-muted focus-visible:-outline-offset-1 disabled:cursor-not-allowed disabled:bg-subtle disabled:text-muted [&[readonly]]:border-line-strong [&[readonly]]:bg-subtle aria-invalid:border-danger aria-invalid:outline-danger sm:text-sm';

const FILE =
  'cursor-pointer overflow-hidden pl-0 file:mr-3 file:h-full file:cursor-pointer file:border-r file:border-line-strong file:bg-subtle file:px-3 file:font-medium';

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  const { defaultValue, ...control } = useControl(props);
  const isFile = props.type === 'file';
  return (
    <input
      className={clsx(CONTROL, 'h-8', isFile && FILE, className)}
      defaultValue={isFile ? undefined : defaultValue}
      {...control}
    />
  );
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactNode {
  return <textarea rows={3} className={clsx(CONTROL, 'block py-1.5', className)} {...useControl(props)} />;
}

/** The browser's own list, which works without JavaScript and suits a phone. `className` sizes it. */
export function Select({ className, ...props }: ComponentProps<'select'>): ReactNode {
  return (
    <span className={clsx('relative block min-w-0', className)}>
      <select className={clsx(CONTROL, 'block h-8 appearance-none truncate pr-8')} {...useControl(props)} />
      <ChevronDown aria-hidden className="pointer-events-none absolute top-2 right-2 size-4 text-muted" />
    </span>
  );
}

interface ChoiceProps extends Omit<ComponentProps<'input'>, 'type' | 'children'> {
  label: ReactNode;
  hint?: ReactNode;
}

function Choice({ label, hint, className, ...props }: ChoiceProps & { type: 'checkbox' | 'radio' }): ReactNode {
  const { typed } = useForm();
  const id = useId();
  const held = typed &&
    props.name &&
    props.checked === undefined && {
      defaultChecked: typed[props.name]?.includes(String(props.value ?? 'on')) ?? false,
    };
  return (
    <label className={clsx('flex cursor-pointer items-start gap-2.5 has-disabled:cursor-not-allowed', className)}>
      <input
        aria-labelledby={id}
        aria-describedby={hint ? `${id}-hint` : undefined}
        className="mt-0.5 size-4 shrink-0"
        {...props}
        {...held}
      />
      <span className="min-w-0">
        <span id={id}>{label}</span>
        {hint && (
          <span id={`${id}-hint`} className="block text-xs text-muted">
            {hint}
          </span>
        )}
      </span>
    </label>
  );
}

export function Checkbox(props: ChoiceProps): ReactNode {
  return <Choice type="checkbox" {...props} />;
}

export function Radio(props: ChoiceProps): ReactNode {
  return <Choice type="radio" {...props} />;
}

interface RadioCardsProps<Value> {
  legend: string;
  name: string;
  choices: { value: Value; label: string; hint: string }[];
  initial: Value;
  onChoose?(value: Value): void;
}

/** A choice whose options each need a sentence. */
export function RadioCards<Value extends string>(props: RadioCardsProps<Value>): ReactNode {
  const { legend, name, choices, initial, onChoose } = props;
  return (
    <fieldset>
      <legend className="mb-1.5 text-[13px] font-medium">{legend}</legend>
      <div className="divide-y overflow-clip rounded-lg border">
        {choices.map(({ value, label, hint }) => (
          <Radio
            key={value}
            name={name}
            value={value}
            defaultChecked={value === initial}
            onChange={() => onChoose?.(value)}
            label={<span className="font-medium">{label}</span>}
            hint={hint}
            className="px-3 py-2.5 hover:bg-subtle has-checked:bg-accent-soft"
          />
        ))}
      </div>
    </fieldset>
  );
}
