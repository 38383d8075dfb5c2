import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/form-dialog';
import type { FormAction } from '@/components/ui/form-state';
import { Panel } from '@/components/ui/panel';
import { Time } from '@/components/ui/time';
import type { Member } from '@/lib/access/members';
import { PERSON_ROLES } from '@/lib/access/offered-roles';
import type { Actor } from '@/lib/kernel/context';
import { can } from '@/lib/kernel/roles';
import { RemoveDialog } from './remove-dialog';
import { RoleChoice } from './role-choice';
import { Roster, RosterRow } from './roster';

interface RoleDialogProps {
  person: Member;
  isViewer: boolean;
  action: FormAction<unknown>;
}

function RoleDialog({ person, isViewer, action }: RoleDialogProps): ReactNode {
  const t = useTranslations('people.role');
  return (
    <FormDialog
      trigger={
        <Button variant="ghost" size="sm">
          {t('open')}
        </Button>
      }
      title={t('title', { name: person.name })}
      description={t(isViewer ? 'leadOwn' : 'lead')}
      action={action}
      values={{ id: person.id }}
      submitLabel={t('submit')}
    >
      <RoleChoice roles={PERSON_ROLES} initial={person.role} />
    </FormDialog>
  );
}

interface PeoplePanelProps {
  viewer: Actor;
  people: Member[];
  changeRole: FormAction<unknown>;
  remove: FormAction<unknown>;
}

export function PeoplePanel({ viewer, people, changeRole, remove }: PeoplePanelProps): ReactNode {
  const t = useTranslations('people');
  const admins = people.filter(({ role }) => role === 'admin');

  function controls(person: Member): ReactNode {
    if (admins.length === 1 && admins[0] === person) {
      return <span className="px-2.5 text-right text-[13px] text-muted">{t('people.onlyAdmin')}</span>;
    }
    return (
      <>
        <RoleDialog person={person} isViewer={person.id === viewer.id} action={changeRole} />
        <RemoveDialog member={person} action={remove} />
      </>
    );
  }

  return (
    <Panel title={t('people.title')} flush>
      <Roster nameLabel={t('columns.name')} timeLabel={t('columns.joined')}>
        {people.map((person) => (
          <RosterRow
            key={person.id}
            name={person.name}
            isViewer={person.id === viewer.id}
            detail={person.email}
            role={person.role}
            time={<Time at={person.createdAt} format="date" />}
          >
            {can(viewer, 'administer') && controls(person)}
          </RosterRow>
        ))}
      </Roster>
    </Panel>
  );
}
