import 'server-only';
import { cookies } from 'next/headers';
import { THEMES, type Theme } from '@/components/shell/themes';

export const THEME_COOKIE = 'countersign-theme';

/** The server knows the choice, so the first paint has it without a script. */
export async function viewerTheme(): Promise<Theme> {
  const chosen = (await cookies()).get(THEME_COOKIE)?.value;
  return THEMES.find((theme) => theme === chosen) ?? 'system';
}
