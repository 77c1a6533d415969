// Loads a stylesheet, or a library that is no module, once. Await it at the top of the module that needs it.

/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();

/**
 * @param {string} url
 * @param {HTMLElement} element
 */
function once(url, element) {
  const loaded =
    loading.get(url) ??
    new Promise((resolve, reject) => {
      element.onload = resolve;
      element.onerror = () => reject(new Error(`${url} could not be loaded`));
      document.head.append(element);
    });
  loading.set(url, loaded);
  return loaded;
}

/** @param {string} href */
export const loadStyle = (href) =>
  once(href, Object.assign(document.createElement("link"), { rel: "stylesheet", href }));

/** @param {string} src */
export const loadScript = (src) => once(src, Object.assign(document.createElement("script"), { src }));
