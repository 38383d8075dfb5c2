import { expect, expectAccessible, test } from './fixtures';
import { apiAs, open, panel } from './work';

test.use({ samples: true });

test('hasty approvals show in the charts, and their sign leads to an example', async ({ admin: page, server }) => {
  const reviewer = await apiAs(server, 'reviewer', 'hasty');
  const { items } = await reviewer('GET /actions?state=pending&limit=14');
  await Promise.all(
    items.map(({ id, fingerprint }, index) =>
      reviewer(`POST /actions/${id}/decisions`, {
        verdict: index ? 'approve' : 'reject',
        fingerprint,
        reason: 'Seen.',
      }),
    ),
  );
  await open(page, '/insights');
  await page.getByRole('link', { name: '24 hours' }).click();
  await page.waitForURL(/period=24h/);

  const chart = page.getByRole('slider', { name: 'Decisions over time' });
  const hourThere = new Intl.DateTimeFormat('en', { timeZone: 'Asia/Shanghai', hour: 'numeric' });
  await expect(chart).toHaveAttribute('aria-valuetext', new RegExp(`^${parseInt(hourThere.format())}:00`));
  await chart.press('Home');
  await expect(chart).toHaveAttribute('aria-valuetext', /Approved 0, Asked for more 0, Rejected 0$/);
  await panel(page, 'Decisions over time').getByText('Show as a table').click();
  await expect(page.getByRole('table').getByRole('row')).toHaveCount(25);
  await expect(panel(page, 'Verdicts by tool')).toContainText('Approved 13 · Rejected 1');
  await expectAccessible(page);

  const sign = panel(page, 'Signs of rubber-stamping').getByRole('listitem').filter({ hasText: 'hasty' });
  await expect(sign).toContainText('of 14 decisions were approvals within 2 seconds');
  await sign.getByRole('link', { name: /^SYN-/ }).first().click();
  await expect(page.getByRole('main')).toContainText('hasty approved');
});
