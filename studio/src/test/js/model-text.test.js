import assert from "node:assert/strict";
import { test } from "node:test";
import {
  append,
  remove,
  rename,
  set,
  swapWithNext,
  Verbatim,
} from "../../main/resources/web/editor/text/json-edits.js";
import { parse } from "../../main/resources/web/editor/text/json-tree.js";
import { Model } from "../../main/resources/web/editor/text/model.js";

const AWKWARD = [
  '\uFEFF{ // a "note", with } in it',
  '\t"big": 9007199254740993, "spelled": 1.50e+3,',
  '\t"10": "\\u00e9", "2": [1, /* two */ 2,],',
  '\t"last": {"a": null} // the end',
  "}",
].join("\r\n");

test("an edit changes only its own characters", () => {
  assert.equal(set(AWKWARD, ["2", 0], new Verbatim("1.0")), AWKWARD.replace("[1,", "[1.0,"));
  assert.equal(rename(AWKWARD, ["10"], "ten"), AWKWARD.replace('"10"', '"ten"'));
  assert.equal(remove(AWKWARD, ["big"]), AWKWARD.replace('"big": 9007199254740993, ', ""));
  assert.equal(swapWithNext(AWKWARD, ["2"], 0), AWKWARD.replace("1, /* two */ 2", "2, /* two */ 1"));
});

test("a new key follows the file's indentation and line ends, and leaves a comment on its line", () => {
  assert.equal(set(AWKWARD, ["new", "a"], 1), AWKWARD.replace("} // the end", '}, // the end\r\n\t"new": {"a": 1}'));
});

test("one item without brackets becomes a list", () => {
  assert.equal(append('{"a": "x"}', ["a"], "y"), '{"a": ["x", "y"]}');
});

test("text that is not JSON has no tree", () => {
  for (const text of ["", "{", '{"a" 1}', "[1 2]", "[,]", "[01]", "{} x", '["\n"]', "[1] /*"]) {
    assert.equal(parse(text), undefined, text);
  }
});

test("random edits of randomly spaced JSON give the value that they should, and keep the comments", () => {
  let seed = 7;
  const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
  const gap = () => ["", "", " ", "\n", "\n  ", " // note\n", "/* note */"][below(7)];
  const write = (value) => {
    if (typeof value !== "object") return JSON.stringify(value);
    const list = Array.isArray(value);
    const parts = Object.entries(value).map(([key, item]) => gap() + (list ? "" : `"${key}":`) + write(item) + gap());
    return (
      (list ? "[" : "{") + parts.join(",") + (parts.length && below(4) === 0 ? "," : "") + gap() + (list ? "]" : "}")
    );
  };
  const read = ({ type, entries, text }) => {
    const pairs = entries.map(({ key, value }) => [key, read(value)]);
    return { object: Object.fromEntries(pairs), list: pairs.map(([, item]) => item), string: text, word: Number(text) }[
      type
    ];
  };
  for (let round = 0; round < 3000; round++) {
    const value = { list: ["a", "b//", 3].slice(below(4)), object: below(3) ? { a: 1, b: "}" } : {}, n: 1 };
    let text = write(value);
    const comments = text.split("note").length;
    for (let step = 0; step < 4; step++) {
      const [index, key] = [below(3), "abc"[below(3)]];
      [
        () => ((text = append(text, ["list"], step)), value.list.push(step)),
        () => ((text = remove(text, ["list", index])), value.list.splice(index, 1)),
        () => ((text = set(text, ["object", key], [step])), (value.object[key] = [step])),
        () => ((text = remove(text, ["object", key])), delete value.object[key]),
      ][below(4)]();
      assert.deepEqual(read(parse(text) ?? assert.fail(text)), value, text);
      assert.equal(text.split("note").length, comments, text);
    }
  }
});

const EDGES = `{"Stream": {"nodeDic ": {
  "1": {"name": "in", "NextNodes": "b"},
  "b": {"prevNodes": ["1", "in"], "nextNodes": []},
  "c": {"prevNodes": [" b "]}}}}`;

test("an edge is found at either end, by name or by key", () => {
  assert.deepEqual(new Model(EDGES).edges, [
    { from: "1", to: "b" },
    { from: "b", to: "c" },
  ]);
});

test("unlinking and removing leave no mention behind", () => {
  const model = new Model(EDGES);
  assert.deepEqual(new Model(model.unlink("1", "b")).edges, [{ from: "b", to: "c" }]);
  assert.doesNotMatch(model.remove(model.nodes[1]), /b/);
});

test("a renamed node keeps its edges and its place", () => {
  const model = new Model(EDGES);
  assert.equal(model.rename(model.nodes[0], "z"), EDGES.replaceAll(/"(1|in)"/g, '"z"'));
});

test("a link is written at both ends", () => {
  const model = new Model(EDGES);
  const linked = EDGES.replace('"NextNodes": "b"', '"NextNodes": ["b", "c"]').replace('" b "', '" b ", "in"');
  assert.equal(model.link(model.nodes[0], model.nodes[2]), linked);
});
