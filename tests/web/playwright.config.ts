// `make test-web` sets the variables that this reads.
import { defineConfig } from "@playwright/test";

const { BUILD, PYTHON, CHROMIUM, FIREFOX, WEB_TEST_PORT = "8185" } = process.env;
if (!CHROMIUM && !FIREFOX) {
  throw new Error("the browser is missing: install it, or name it as in CHROMIUM=chrome or FIREFOX=firefox");
}

const chromium = {
  launchOptions: {
    executablePath: CHROMIUM,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  },
};

// The channel "moz-firefox" drives an unpatched Firefox, through WebDriver BiDi. Playwright stays at 1.64, since 1.65
// sends emulation.setMediaFeaturesOverride, which Firefox ESR 153 does not know.
const firefox = { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath: FIREFOX } } as const;

// A plain file host, with the site in a subfolder.
const site = `http://127.0.0.1:${WEB_TEST_PORT}/web/`;

export default defineConfig({
  projects: [
    { name: "tests", testMatch: "*.spec.ts", use: chromium },
    { name: "firefox", testMatch: "*.spec.ts", grep: /@core/, use: firefox },
    { name: "benchmark", testMatch: "benchmark.ts", use: chromium },
  ],
  outputDir: `${BUILD}/web-tests`,
  reporter: "list",
  workers: 2,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    baseURL: site,
    viewport: { width: 1280, height: 680 },
    actionTimeout: 60_000,
    screenshot: "only-on-failure",
  },
  webServer: {
    command: `"${PYTHON}" -m http.server --bind 127.0.0.1 --directory "${BUILD}" ${WEB_TEST_PORT}`,
    url: site,
    stderr: "ignore",
  },
});
