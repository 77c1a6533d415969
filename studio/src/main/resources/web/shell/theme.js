// Light or dark: the system's choice, until the user makes another. Each change fires `themechange` on the window.

const STORED = "tracklight.theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const ofSystem = () => (systemIsDark.matches ? "dark" : "light");

export const theme = () => localStorage.getItem(STORED) ?? ofSystem();

function apply() {
  document.documentElement.dataset.theme = theme();
  dispatchEvent(new Event("themechange"));
}

export function switchTheme() {
  const next = theme() === "dark" ? "light" : "dark";
  if (next === ofSystem()) localStorage.removeItem(STORED);
  else localStorage.setItem(STORED, next);
  apply();
}

/**
 * A design token's value, for drawing on a canvas.
 * @param {string} name such as `--accent`
 */
export const cssValue = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

systemIsDark.addEventListener("change", apply);
apply();
