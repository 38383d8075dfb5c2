import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const [light, dark] = readFileSync(join(import.meta.dirname, 'globals.css'), 'utf8')
  .split('@media (prefers-color-scheme: dark)')
  .map((css) =>
    Object.fromEntries([...css.matchAll(/--color-([\w-]+): #(\w+);/g)].map(([, name, hex]) => [name, hex])),
  );

function luminance(hex: string) {
  const [red, green, blue] = [...Buffer.from(hex, 'hex')]
    .map((byte) => byte / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(one: string, other: string) {
  const [darker, lighter] = [luminance(one), luminance(other)].sort((a, b) => a - b);
  return (lighter + 0.05) / (darker + 0.05);
}

const TONES = ['accent', 'success', 'warning', 'danger'];
const GROUNDS = ['canvas', 'surface', 'subtle', 'hover', 'active', ...TONES.map((tone) => `${tone}-soft`)];
const PAIRS: [front: string, ground: string, least: number][] = [
  ...['ink', 'soft', 'muted', ...TONES].flatMap((text) => GROUNDS.map((ground) => [text, ground, 4.5])),
  ['on-primary', 'primary', 4.5],
  ['on-primary', 'primary-hover', 4.5],
  ['control', 'surface', 3],
];

test('the dark theme sets every colour', () => {
  expect(Object.keys(dark)).toEqual(Object.keys(light));
});

test.each([
  ['light', light],
  ['dark', dark],
])('the %s theme meets WCAG AA', (_name, colours) => {
  expect(PAIRS.filter(([front, ground, least]) => contrast(colours[front], colours[ground]) < least)).toEqual([]);
});
