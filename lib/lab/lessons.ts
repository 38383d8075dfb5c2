// Pages import this module, so it stays free of the store.
import english from '@/course/en.json';
import chinese from '@/course/zh-CN.json';
import type { Locale } from '@/messages/locales';

export type Course = typeof english;
export type Lesson = Course['lessons']['ticket'];

export const COURSES: Record<Locale, Course> = { en: english, 'zh-CN': chinese };

export const HINT_STAGES = english.lessons.ticket.hints.length;
