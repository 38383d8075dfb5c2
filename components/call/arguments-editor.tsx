'use client';

import { Plus, X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { Button } from '@/components/ui/button';
import { isJsonObject } from '@/lib/kernel/json';
import type { Json, JsonObject } from '@/lib/kernel/tool';
import { asObject, isUnwieldy, itemShape, membersOf, shapeOf, startOf, type Member, type Shape } from './schema';
import { ValueControl } from './value-control';
import { Label } from './values';

interface EditorProps<Value = Json> {
  /** As a refusal names the field, such as `input.lines.0.sku`. */
  path: string;
  value: Value;
  shape: Shape;
  onChange(value: Json): void;
}

interface EntryProps extends EditorProps {
  member: Pick<Member, 'name' | 'label' | 'description'>;
  onRemove?(): void;
}

function Entry({ member, onRemove, ...editor }: EntryProps): ReactNode {
  const t = useTranslations('call.edit');
  const { value } = editor;
  const label = <Label member={member} />;
  const hint = member.description && <Inert text={member.description} />;
  return (
    <div className="flex items-start gap-1.5">
      {typeof value !== 'object' || value === null || isUnwieldy(value) ? (
        <ValueControl {...editor} label={label} hint={hint} />
      ) : (
        <fieldset className="min-w-0 flex-1">
          <legend className="text-[13px] font-medium">{label}</legend>
          {hint && <p className="text-xs text-muted">{hint}</p>}
          <div className="mt-1.5 border-l-2 pl-3">
            {isJsonObject(value) ? (
              <Members {...editor} value={value} />
            ) : (
              <Items {...editor} value={value} label={member.label} />
            )}
          </div>
        </fieldset>
      )}
      {onRemove && (
        <Button
          variant="ghost"
          size="icon"
          className="-mt-1"
          aria-label={t('remove', { label: member.label })}
          onClick={onRemove}
        >
          <X aria-hidden />
        </Button>
      )}
    </div>
  );
}

function Add({ label, onClick }: { label: string; onClick(): void }): ReactNode {
  const t = useTranslations('call.edit');
  return (
    <Button size="sm" aria-label={t('add', { label })} className="max-w-full" onClick={onClick}>
      <Plus aria-hidden />
      <span className="truncate">{label}</span>
    </Button>
  );
}

function Items({ path, value, shape, onChange, label }: EditorProps<Json[]> & { label: string }): ReactNode {
  const item = itemShape(shape);
  const nameOf = (index: number): string => `${label} ${index + 1}`;
  return (
    <div className="space-y-3">
      {value.map((each, index) => (
        <Entry
          // The controls keep their own text, so they start afresh when the items move up.
          key={`${index} of ${value.length}`}
          member={{ name: nameOf(index), label: nameOf(index) }}
          path={`${path}.${index}`}
          value={each}
          shape={item}
          onChange={(changed) => onChange(value.with(index, changed))}
          onRemove={() => onChange(value.toSpliced(index, 1))}
        />
      ))}
      <Add label={nameOf(value.length)} onClick={() => onChange([...value, startOf(item)])} />
    </div>
  );
}

function Members({ path, value, shape, onChange }: EditorProps<JsonObject>): ReactNode {
  const members = membersOf(shape, value);
  const isGiven = ({ name }: Member): boolean => Object.hasOwn(value, name);
  const without = (name: string): JsonObject =>
    Object.fromEntries(Object.entries(value).filter(([other]) => other !== name));
  return (
    <div className="space-y-3">
      {members.filter(isGiven).map((member) => (
        <Entry
          key={member.name}
          member={member}
          path={`${path}.${member.name}`}
          value={value[member.name] ?? null}
          shape={member.shape}
          onChange={(changed) => onChange({ ...value, [member.name]: changed })}
          onRemove={member.required ? undefined : () => onChange(without(member.name))}
        />
      ))}
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {members
          .filter((member) => !isGiven(member))
          .map(({ name, label, shape: inner }) => (
            <Add key={name} label={label} onClick={() => onChange({ ...value, [name]: startOf(inner) })} />
          ))}
      </div>
    </div>
  );
}

/** A form for any tool's arguments. It posts them as JSON, so whatever the reviewer leaves alone stays exactly as it was. */
export function ArgumentsEditor({ input, schema }: { input: Json; schema?: JsonObject }): ReactNode {
  const t = useTranslations('call.edit');
  const [value, setValue] = useState(input);
  const editor = { path: 'input', shape: shapeOf(schema), onChange: setValue };
  return (
    <>
      <input type="hidden" name="arguments" value={JSON.stringify(value)} />
      {isUnwieldy(Object.keys(asObject(input))) ? (
        <ValueControl {...editor} value={value} label={t('all')} />
      ) : (
        <Members {...editor} value={asObject(value)} />
      )}
    </>
  );
}
