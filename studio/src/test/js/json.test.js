import assert from "node:assert/strict";
import { test } from "node:test";
import { parseExactly } from "../../main/resources/web/shell/json.js";

test("a 64-bit ID keeps every digit", () => {
  assert.deepEqual(parseExactly('{"id": 1234567890123456789, "ids": [-9007199254740993, 7]}'), {
    id: "1234567890123456789",
    ids: ["-9007199254740993", 7],
  });
});

test("text and other numbers are read as usual", () => {
  const json = String.raw`[1798899999337000, 0.12345678901234567, 12345678901234567.5, "\",1234567890123456789"]`;
  assert.deepEqual(parseExactly(json), JSON.parse(json));
});
