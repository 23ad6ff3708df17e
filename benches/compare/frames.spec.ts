// Counts frames while the pointer enters a new square on every one. Run it with benches/frames.

import { type App, test } from "../../tests/browser/page";

const SIDE = 32;
const JUMPS = Array.from({ length: 100 }, (_, place) => {
  const from = 10 * place + 5;
  return `${from}-${Math.min(1020, Math.max(1, from + (place % 2 ? -1 : 1) * (40 + 10 * (place % 13)) + 2))}`;
});

async function sweep(app: App, name: string, buttons: number): Promise<void> {
  const { frames, answers } = await app.page.getByRole("grid").evaluate(async (grid, buttons) => {
    const boxes = [...grid.querySelectorAll("[data-square]")].slice(0, 240).map((cell) => cell.getBoundingClientRect());
    performance.clearMeasures();
    const began = performance.now();
    for (const box of boxes) {
      const at = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 };
      grid.dispatchEvent(new PointerEvent("pointermove", { ...at, buttons, pointerId: 1, bubbles: true }));
      await new Promise(requestAnimationFrame);
    }
    const seconds = (performance.now() - began) / 1000;
    return { frames: boxes.length / seconds, answers: performance.getEntriesByName("solve").length / seconds };
  }, buttons);
  console.log(`| ${name} | ${frames.toFixed(0)} | ${answers.toFixed(0)} |`);
}

for (const [name, link] of [
  ["dragging a jump, classic", ""],
  [`dragging a jump, ${SIDE}x${SIDE} with 100 others`, `size=${SIDE}x${SIDE}&jumps=${JUMPS.join(",")}&v=1`],
] as const) {
  test(name, async ({ app, page }) => {
    await app.open(link);
    await app.button("Snake or ladder").click();
    await app.square(2).hover();
    await page.mouse.down();
    await app.square(30).hover();
    await sweep(app, name, 1);
  });
}

test("following the pointer", async ({ app, page }) => {
  await app.open(`game=piece&piece=knight&size=${SIDE}x${SIDE}&v=1`);
  await app.button("Options").click();
  await page.getByLabel(/Follow the pointer/).check();
  await page.keyboard.press("Escape");
  await sweep(app, `following the pointer, knight on ${SIDE}x${SIDE}`, 0);
});
