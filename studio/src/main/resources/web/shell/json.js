const MAY_BE_ROUNDED = /[:,[]\s*-?\d{16}/;
const TEXT_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** @param {string} token */
const isRounded = (token) => /^-?\d{16,}$/.test(token) && !Number.isSafeInteger(Number(token));

/**
 * As JSON.parse, but a whole number that JavaScript would round, such as a 64-bit ID, becomes text.
 * @param {string} json
 * @returns {any}
 */
export const parseExactly = (json) =>
  JSON.parse(
    MAY_BE_ROUNDED.test(json)
      ? json.replace(TEXT_OR_NUMBER, (token) => (isRounded(token) ? `"${token}"` : token))
      : json,
  );
