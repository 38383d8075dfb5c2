import {
  Bell,
  Bot,
  Award,
  ChartColumn,
  FlaskConical,
  GraduationCap,
  History,
  Inbox,
  Plug,
  Puzzle,
  Radar,
  Repeat2,
  ScrollText,
  ShieldCheck,
  TableProperties,
  Tags,
  Ticket,
  Users,
  Waypoints,
  Zap,
  type LucideIcon,
} from 'lucide-react';
import type { Messages } from 'next-intl';
import type { Permission } from '@/lib/kernel/roles';

export type NavLabel = keyof Messages['shell']['nav'];

interface NavGroup {
  label?: NavLabel;
  /** `needs` only hides an entry that would be refused. Each page's verbs do the refusing. */
  entries: { label: NavLabel; href: string; icon: LucideIcon; needs: Permission }[];
}

export const NAVIGATION: NavGroup[] = [
  {
    entries: [
      { label: 'inbox', href: '/inbox', icon: Inbox, needs: 'audit' },
      { label: 'tickets', href: '/tickets', icon: Ticket, needs: 'read' },
      { label: 'actions', href: '/actions', icon: Zap, needs: 'audit' },
      { label: 'sessions', href: '/sessions', icon: History, needs: 'audit' },
      { label: 'insights', href: '/insights', icon: ChartColumn, needs: 'oversee' },
    ],
  },
  {
    label: 'prove',
    entries: [
      { label: 'replay', href: '/replay', icon: Repeat2, needs: 'audit' },
      { label: 'register', href: '/register', icon: TableProperties, needs: 'audit' },
      { label: 'evals', href: '/evals', icon: FlaskConical, needs: 'see_evals' },
      { label: 'log', href: '/log', icon: ScrollText, needs: 'audit' },
    ],
  },
  {
    label: 'govern',
    entries: [
      { label: 'rules', href: '/rules', icon: Tags, needs: 'read' },
      { label: 'policy', href: '/policy', icon: ShieldCheck, needs: 'audit' },
      { label: 'capabilities', href: '/capabilities', icon: Waypoints, needs: 'audit' },
      { label: 'skills', href: '/skills', icon: Puzzle, needs: 'see_skills' },
    ],
  },
  {
    label: 'setUp',
    entries: [
      { label: 'connectors', href: '/connectors', icon: Plug, needs: 'see_connectors' },
      { label: 'connect', href: '/connect', icon: Bot, needs: 'administer' },
      { label: 'notifications', href: '/notifications', icon: Bell, needs: 'oversee' },
      // Everyone's own tokens are there.
      { label: 'people', href: '/people', icon: Users, needs: 'hold_tokens' },
    ],
  },
  { entries: [{ label: 'lab', href: '/lab', icon: GraduationCap, needs: 'teach' }] },
  {
    label: 'course',
    entries: [
      { label: 'probes', href: '/course/probes', icon: Radar, needs: 'learn' },
      { label: 'verdict', href: '/course/verdict', icon: Award, needs: 'learn' },
    ],
  },
];
