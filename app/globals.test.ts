import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const css = readFileSync(join(import.meta.dirname, 'globals.css'), 'utf8');
const colours = [...css.matchAll(/--color-([\w-]+): light-dark\(#(\w+), #(\w+)\);/g)];
const [light, dark] = [2, 3].map((theme) => Object.fromEntries(colours.map((found) => [found[1], found[theme]])));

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
  ...['control', 'mark', 'mark-success', 'mark-warning', 'mark-danger'].map((mark) => [mark, 'surface', 3]),
];

test('the dark theme sets every colour', () => {
  expect(Object.keys(dark)).toEqual([...css.matchAll(/--color-([\w-]+):/g)].map(([, name]) => name));
});

test.each([
  ['light', light],
  ['dark', dark],
])('the %s theme meets WCAG AA', (_name, colours) => {
  expect(PAIRS.filter(([front, ground, least]) => contrast(colours[front], colours[ground]) < least)).toEqual([]);
});
