import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { RadioCards } from '@/components/ui/field';
import type { Role } from '@/lib/kernel/roles';

/** The form's `role` field, which says what each role may do. */
export function RoleChoice({ roles, initial }: { roles: readonly Role[]; initial: Role }): ReactNode {
  const t = useTranslations();
  return (
    <RadioCards
      legend={t('people.columns.role')}
      name="role"
      initial={initial}
      choices={roles.map((value) => ({ value, label: t(`roles.name.${value}`), hint: t(`roles.may.${value}`) }))}
    />
  );
}
