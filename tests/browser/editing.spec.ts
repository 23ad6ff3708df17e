import { type App, example, expect, test } from "./page";

async function drag(app: App, ...squares: (number | string)[]) {
  for (const [place, square] of squares.entries()) {
    await app.square(square).hover();
    if (place === 0) await app.page.mouse.down();
  }
  await app.page.mouse.up();
}

async function tap(app: App, tool: string, ...squares: (number | string)[]) {
  await app.button(tool).click();
  for (const square of squares) await app.square(square).click();
}

async function type(app: App, label: string, text: string) {
  const field = app.page.getByLabel(label, { exact: true });
  await field.fill(text);
  await field.press("Enter");
}

test("the rook takes 70 moves from a1, 63 from h1, and 108 on 10x10", async ({ app }) => {
  await app.open();
  await example(app, "The travelling rook");
  expect(await app.mean()).toBeCloseTo(70, 8);
  await tap(app, "Set start", "h1");
  expect(await app.mean()).toBeCloseTo(63, 8);
  await app.button("Undo").click();
  await type(app, "columns", "10");
  await type(app, "rows", "10");
  expect(await app.mean()).toBeCloseTo(108, 8);
  expect(await app.link()).toContain("target=j10");
});

test("dragging ladder 79-81 lengthens the classic game, in one step of undo", async ({ app }) => {
  await app.open();
  const headline = app.page.locator('[data-figure="mean"]');
  await expect(headline).toHaveText("39.23");
  await app.button("Snake or ladder").click();
  await drag(app, 79, 63, 82, 81);
  await expect(headline).toHaveText("41.95");
  expect(await app.link()).toContain("71-91,79-81,80-100");
  await app.button("Undo").click();
  await expect(headline).toHaveText("39.23");
  await expect(app.button("Undo")).toBeDisabled();
  await app.button("Redo").click();
  await expect(headline).toHaveText("41.95");
});

test("the answer follows a snake while it is still being dragged", async ({ app }) => {
  await app.open();
  await app.button("Snake or ladder").click();
  await app.square(29).hover();
  await app.page.mouse.down();
  await app.square(27).hover();
  await expect(app.page.locator('[data-figure="mean"]')).toHaveText("38.05");
  await app.page.getByRole("heading", { name: "Boardwalk" }).hover();
  await app.page.mouse.up();
  expect(await app.mean()).toBeCloseTo(39.2251, 4);
  await expect(app.button("Undo")).toBeDisabled();
});

test("taps draw a jump, move either end and erase it", async ({ app }) => {
  await app.open("size=5x5&v=1");
  await tap(app, "Snake or ladder", 3, 12, 12, 14, 3, 20);
  expect(await app.link()).toContain("jumps=20-14&");
  await app.square(8).click();
  await app.page.keyboard.press("Escape");
  await expect(app.button("Cancel")).toHaveCount(0);
  await tap(app, "Throw again", 5);
  await tap(app, "Miss a turn", 7, 20);
  await expect(app.page.getByRole("alert")).toContainText("already holds the snake 20–14");
  await tap(app, "Erase", 14);
  expect(await app.link()).toBe("game=track&size=5x5&again=5&miss=7&v=1");
});

test("jumps can be edited as a list, and a bad entry says why", async ({ app }) => {
  await app.open("miss=9&v=1");
  await app.button("More rules").click();
  await type(app, "Add snakes and ladders", "4-14, 16 to 6");
  await type(app, "Item 1: where it leads, or the turns missed", "40");
  await type(app, "Item 2: where it leads, or the turns missed", "3");
  await app.button("Remove the snake 16–6").click();
  await type(app, "Item 1: its square", "400");
  await expect(app.page.getByRole("alert")).toContainText("outside the board");
  expect(await app.link()).toContain("jumps=4-40&miss=9:3&");
});

test("every track rule has a control", async ({ app }) => {
  await app.open("game=track&v=1");
  await app.button("More rules").click();
  await type(app, "Number of squares", "62");
  await type(app, "Any other dice or spinner", "1,2,6:2");
  await type(app, "Rolls that earn another throw", "6");
  await type(app, "Rolls needed to enter on square 1", "1, 6");
  for (const [label, option] of [
    ["Finish", "Bounce off the end"],
    ["Players", "4 players"],
    ["Numbers run", "In a spiral"],
    ["Square 1 is at the", "Top right"],
    ["Three of those in a row", "Back to square 0"],
    ["The square that a jump leads to", "Does nothing"],
  ]) {
    await app.page.getByRole("combobox", { name: label, exact: true }).selectOption({ label: option });
  }
  expect(await app.link()).toBe(
    "game=track&size=8x8&squares=62&path=spiral&corner=tr&dice=1,2,6:2&finish=bounce&chain=off&bonus=6&triple=start&enter=1,6&players=4&v=1",
  );
});

test("every piece rule has a control", async ({ app }) => {
  await app.open("game=piece&v=1");
  await app.button("Wall").click();
  await drag(app, "c3", "d3", "e3");
  await tap(app, "Add target", "a8", "b8", "h8");
  await app.button("More rules").click();
  await type(app, "Moves like", "Knight + leap3-0");
  await app.page.getByLabel("Edges").selectOption({ label: "Cylinder: sides join" });
  await app.page.getByLabel(/Falling off/).check();
  expect(await app.link()).toBe(
    "game=piece&size=8x8&piece=knight,leap0-3&start=a1&target=a8,b8,off&walls=c3,d3,e3&wrap=cylinder&v=1",
  );
});

test("shrinking says what no longer fits, and growing again brings it back", async ({ app }) => {
  await app.open();
  const classic = await app.link();
  await app.button("Fewer rows").click();
  await expect(app.page.getByText(/ladder 71–91.*snake 98–78 no longer fit/)).toBeVisible();
  await app.button("Fewer rows").click();
  await app.button("More rows").click();
  await app.button("More rows").click();
  expect(await app.link()).toBe(classic);
});

test("a target in mid-track can be landed on, passed, or made the end", async ({ app }) => {
  await app.open();
  await tap(app, "Set target", 47);
  await expect(app.page.locator('[data-figure="reach"]')).toContainText("in the 41.2% of games that get there");
  await app.square(50).click();
  await app.button("Get as far as it").click();
  expect(await app.mean()).toBeCloseTo(13.7954, 4);
  await app.button("End the board here").click();
  expect(await app.link()).toBe("game=track&size=10x5&jumps=1-38,4-14,9-31,16-6,21-42,36-44,47-26,49-11&v=1");
});

test("the keyboard alone draws, erases and reaches the start pad", async ({ app }) => {
  await app.open("size=5x5&start=1&v=1");
  await app.button("Look").focus();
  const press = async (keys: string) => {
    for (const key of keys.split(" ")) await app.page.keyboard.press(key);
  };
  await press("Tab 4 ArrowRight Enter ArrowUp ArrowUp Enter 6 End Space");
  await expect(app.square(15)).toBeFocused();
  await expect(app.square(2)).toHaveAccessibleName(/^2, ladder to 12/);
  expect(await app.link()).toContain("jumps=2-12&miss=15&");
  await press("Delete PageDown Home ArrowLeft 1 Enter");
  expect(await app.link()).toBe("game=track&size=5x5&jumps=2-12&v=1");
  await press("Control+z");
  expect(await app.link()).toContain("start=1&");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("every menu opens on the screen", async ({ app }) => {
    await app.open();
    for (const name of [/^Examples/, /^Export/, /^Options/, /^Speed/]) {
      await app.button(name).tap();
      await expect(app.page.locator(".panel:visible")).toBeInViewport({ ratio: 1 });
      await app.page.keyboard.press("Escape");
    }
  });

  test("clearing the board is one step of undo", async ({ app }) => {
    await app.open();
    await app.button("Clear the board").tap();
    expect(await app.link()).toBe("game=track&size=10x10&v=1");
    await app.button("Undo").tap();
    expect(await app.mean()).toBeCloseTo(39.2251, 4);
  });

  test("two taps draw a ladder", async ({ app }) => {
    await app.open();
    await app.button("Snake or ladder").tap();
    await app.square(79).tap();
    await app.square(81).tap();
    expect(await app.mean()).toBeCloseTo(41.9487, 4);
  });
});
