import { expect, test } from "./page";

test("there is something to read while the page loads", async ({ page }) => {
  await page.route("**/page_bg.wasm", () => {});
  await page.goto("./");
  await expect(page.getByText("How long will this game take")).toBeVisible();
  await expect(page.getByRole("status")).toHaveText("Loading…");
});

test("the saved theme, or else the system's, is set before the page starts", async ({ page }) => {
  await page.route("**/page_bg.wasm", () => {});
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("./");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await page.evaluate(() => localStorage.setItem("boardwalk.theme", "light"));
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
});

test("a browser without WebAssembly is told so", async ({ app, page }) => {
  await page.addInitScript("delete globalThis.WebAssembly");
  await app.open("", "error");
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly, which");
});

test("a browser without SIMD is told so", async ({ app, page }) => {
  await page.addInitScript("WebAssembly.validate = () => false");
  await app.open("", "error");
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly SIMD");
});

test.describe(() => {
  test.use({ expectedErrors: /Failed to (load|fetch)|Content Security Policy/ });

  test("a failed download is reported", async ({ app, page }) => {
    await page.route("**/page_bg.wasm", (route) => route.abort());
    await app.open("", "error");
    await expect(page.getByRole("alert")).toContainText("could not start");
  });

  test("inline scripts do not run", async ({ page }) => {
    await page.goto("./");
    await page.evaluate(() => {
      document.head.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
    });
    expect(await page.evaluate(() => "ran" in window)).toBe(false);
  });
});
