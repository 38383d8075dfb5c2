import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Radio } from '@/components/ui/field';
import type { Role } from '@/lib/kernel/roles';

/** The form's `role` field, which says what each role may do. */
export function RoleChoice({ roles, initial }: { roles: readonly Role[]; initial: Role }): ReactNode {
  const t = useTranslations();
  return (
    <fieldset>
      <legend className="mb-1.5 text-[13px] font-medium">{t('people.columns.role')}</legend>
      <div className="divide-y overflow-clip rounded-lg border">
        {roles.map((role) => (
          <Radio
            key={role}
            name="role"
            value={role}
            defaultChecked={role === initial}
            label={<span className="font-medium">{t(`roles.name.${role}`)}</span>}
            hint={t(`roles.may.${role}`)}
            className="px-3 py-2.5 hover:bg-subtle has-checked:bg-accent-soft"
          />
        ))}
      </div>
    </fieldset>
  );
}
