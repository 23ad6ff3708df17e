import type { Page } from "@playwright/test";
import { expect, test } from "./page";

const mobility = (rules: string) => `game=piece&${rules}&tab=maths&topic=mobility&v=1`;
const totals = (page: Page) => page.getByRole("table", { name: /^Total moves/ }).locator("td:nth-child(2)");
const group = (page: Page, name: string) => page.getByRole("group", { name }).getByRole("button");

test("the chessboard's totals, sums and formulas", async ({ app, page }) => {
  await app.open(mobility("piece=camel"));
  await expect(totals(page)).toHaveText(["420", "1,456", "896", "560", "336", "140", "280"]);
  await expect(page.getByText("280 moves from the dark squares")).toBeVisible();
  await expect(group(page, "Sums that hold")).toContainText(["R = N + B", "R = K + N + P"]);
  await page.getByText("The formulas").click();
  const formulas = page.getByRole("group", { name: "Formulas for total moves" });
  await expect(formulas.getByRole("row", { name: /^Knight/ })).toContainText("8mn − 12(m + n) + 16for m, n ≥ 2");
  await expect(formulas.getByRole("row", { name: /^Camel/ })).toContainText("8(n − 1)(n − 3)for n ≥ 3");
});

test("joined edges change the totals", async ({ app, page }) => {
  await app.open(mobility("wrap=torus"));
  await expect(totals(page)).toHaveText(["512", "1,728", "896", "832", "512", "152"]);
});

test("an equation lists its boards, and one opens", async ({ app, page }) => {
  await app.open(mobility("piece=knight"));
  await page.getByRole("textbox", { name: "Equation" }).fill("b = k");
  await page.keyboard.press("Enter");
  await expect(group(page, "Boards found")).toHaveText(["1x1", "5x9", "6x6", "9x5"]);
  await app.button("5x9").click();
  await expect.poll(() => app.link()).toMatch(/size=5x9.*piece=knight/);
  await app.button("Undo").click();
  await app.button("R = N + B").click();
  await expect(group(page, "Boards found")).toHaveText(["1x1", "3x3", "3x4", "4x3", "4x6", "6x4", "8x8"]);
});

test("a malformed equation is marked at its fault", async ({ app, page }) => {
  await app.open(mobility("piece=rook"));
  await page.getByRole("textbox", { name: "Equation" }).fill("R = N + <b>");
  await app.button("Find boards").click();
  const fault = page.getByRole("alert").filter({ hasText: "At character 9: expected a piece" });
  await expect(fault.locator("code")).toHaveText("R = N + <b>");
  await expect(fault.locator("mark")).toHaveText("<");
});

test("the board shows the moves from each square, and the share of time", async ({ app }) => {
  await app.open(mobility("piece=knight"));
  await app.button("Moves from each square").click();
  await expect(app.square("d4")).toHaveAccessibleName(/\b8 moves/);
  await app.button("Long-run share of time").click();
  await expect(app.square("d4")).toHaveAccessibleName(/2\.38% of moves/);
});

test("the equation outlasts a reload, and opening a board says that the walls go", async ({ app, page }) => {
  await app.open(mobility("piece=knight&walls=c3"));
  await page.getByRole("textbox", { name: "Equation" }).fill("B = K");
  await page.keyboard.press("Enter");
  await expect.poll(() => app.link()).toContain("maths.equation=");
  await app.open(await app.link());
  await app.button("5x9").click();
  await expect(page.getByText("this one has no walls or joined edges")).toBeVisible();
});
