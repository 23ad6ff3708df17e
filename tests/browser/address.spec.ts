import { expect, test } from "./page";

test("a copied link gives the same board in a new tab, and so does a reload", async ({ app }) => {
  await app.open();
  await app.square(30).click();
  const mean = await app.mean();
  await app.button("Share").click();
  await expect(app.page.getByText("Link copied")).toBeVisible();
  const other = await app.newTab();
  await other.open(await app.clipboard());
  expect([await other.mean(), await other.link()]).toEqual([mean, await app.link()]);
  await app.page.reload();
  expect(await app.mean()).toBe(mean);
});

test("a link pasted into the same tab opens, and a bad one shows its fault and no board", async ({ app }) => {
  await app.open();
  await app.page.goto("./#jumps=3-300&v=1");
  await app.status("error");
  await expect(app.page.getByRole("alert")).toContainText("jumps: square 300 is outside the board");
  await expect(app.page.getByRole("gridcell")).toHaveCount(0);
  expect(await app.link()).toBe("jumps=3-300&v=1");
  await app.page.goto("./#game=piece&colour=red");
  await expect(app.page.getByText(/"colour" is unknown.*cut short/)).toBeVisible();
  expect(await app.mean()).toBeCloseTo(70, 8);
});
