import { api, encodePath, listFiles } from "../../shell/api.js";
import { append, remove, set, Verbatim } from "../text/json-edits.js";
import { itemsOf, member, parse, textOf, valueAt } from "../text/json-tree.js";
import { pathOf } from "../text/model.js";

/** @import { Draft } from "../draft.js" */
/** @import { ModelNode } from "../text/model.js" */

/** @typedef {{name: string, geometry: GeoJSON.Geometry | null, radius: number}} Fence a radius in metres, or 0 */

const EMPTY = '{\n  "type": "FeatureCollection",\n  "features": []\n}\n';

/** @type {(node: ModelNode, key: string) => string} */
const setting = (node, key) => textOf(member(node.value, key)?.value).trim();

/** @param {string} model */
const folderOf = (model) => model.slice(0, model.lastIndexOf("/") + 1);

/**
 * From the studio's folder, with no `..` in it; undefined where it leads out.
 * @type {(model: string, relative: string) => string | undefined}
 */
function beside(model, relative) {
  const parts = [];
  for (const part of (folderOf(model) + relative).split(/[\\/]/)) {
    if (part === ".." && parts.pop() === undefined) return undefined;
    if (part !== ".." && part !== ".") parts.push(part);
  }
  return /^[\\/]|:|\$\{/.test(relative) ? undefined : parts.join("/");
}

/** The GeoJSON file of a node's fences. As with a model, an edit leaves the rest of its text as it is. */
export class FenceFile {
  text = EMPTY;
  /** Null until it is on disk. @type {string | null} */
  version = null;
  /** As the node names it. */
  name = "";
  /** Whether saving makes the node use this file in place of other fences. */
  replaces = false;
  #keys = { id: "id", name: "name", radius: "radius" };

  /**
   * The node's own file if that is one FeatureCollection in degrees, and else a new one.
   * @type {(draft: Draft, node: ModelNode) => Promise<FenceFile>}
   */
  static async of(draft, node) {
    const file = new FenceFile();
    const connection = member(node.value, "connection")?.value;
    const sources = itemsOf(member(connection, "info")?.value, []).map(({ value }) => value);
    const server = textOf(member(sources[0], "server")?.value).trim();
    const path = beside(draft.path, server);
    const paths = new Set((await listFiles()).files.map((entry) => entry.path));
    if (sources.length === 1 && /\.(geo)?json$/i.test(server) && path && paths.has(path)) {
      const { text, version } = await api("GET", `/api/files/${encodePath(path)}`);
      const root = parse(text);
      const crs = valueAt(root, ["crs", "properties", "name"]);
      const codes = [member(sources[0], "epsg")?.value, member(connection, "epsg")?.value, crs].map(textOf);
      if (valueAt(root, ["features"])?.type === "list" && codes.every((code) => /^$|4326$|CRS84$/.test(code))) {
        file.#keys = {
          id: setting(node, "fenceID") || "id",
          name: setting(node, "fenceName") || "name",
          radius: setting(node, "radiusAttribute") || "radius",
        };
        return Object.assign(file, { text, version, name: server });
      }
    }
    const stem = `${draft.path.replace(/^.*\/|\.\w+$/g, "")}-fences`;
    file.name = `${stem}.geojson`;
    for (let number = 2; paths.has(folderOf(draft.path) + file.name); number++) file.name = `${stem}-${number}.geojson`;
    file.replaces = server !== "";
    return file;
  }

  /** @returns {Fence[]} */
  get fences() {
    return this.#features().map(({ value }) => {
      const [properties, geometry] = [valueAt(value, ["properties"]), valueAt(value, ["geometry"])];
      return {
        name: textOf(member(properties, this.#keys.name)?.value),
        geometry: geometry ? JSON.parse(this.text.slice(geometry.from, geometry.to)) : null,
        radius: Number(textOf(member(properties, this.#keys.radius)?.value)) || 0,
      };
    });
  }

  #features() {
    return valueAt(parse(this.text), ["features"])?.entries ?? [];
  }

  /**
   * Its ID is random, so that it never takes over the objects that were in a fence that is gone.
   * @type {(geometry: GeoJSON.Geometry, radius?: number) => void}
   */
  add(geometry, radius) {
    const { id, name, radius: radiusKey } = this.#keys;
    const properties = {
      [name]: `Fence ${this.#features().length + 1}`,
      ...(id === name ? {} : { [id]: crypto.getRandomValues(new Uint32Array(1))[0].toString(36) }),
      ...(radius ? { [radiusKey]: radius } : {}),
    };
    const feature = { type: "Feature", properties, geometry: new Verbatim(JSON.stringify(geometry)) };
    this.text = append(this.text, ["features"], feature);
  }

  /** @type {(index: number, property: "name" | "radius", value: string | number) => void} */
  describe(index, property, value) {
    const properties = valueAt(this.#features()[index].value, ["properties"]);
    const key = member(properties, this.#keys[property])?.key ?? this.#keys[property];
    this.text = set(this.text, ["features", index, "properties", key], value);
  }

  /** @type {(index: number, coordinates: unknown) => void} */
  reshape(index, coordinates) {
    this.text = set(
      this.text,
      ["features", index, "geometry", "coordinates"],
      new Verbatim(JSON.stringify(coordinates)),
    );
  }

  /** @param {number} index */
  remove(index) {
    this.text = remove(this.text, ["features", index]);
  }

  /**
   * Writes the file, and has the node use it.
   * @type {(draft: Draft, node: ModelNode) => Promise<void>}
   */
  async save(draft, node) {
    const path = beside(draft.path, this.name);
    if (!path) throw new Error("Name a file in the studio's folder, from the model's own.");
    await api("PUT", `/api/files/${encodePath(path)}`, { text: this.text, version: this.version });
    let { text } = draft;
    if (this.version === null) {
      text = set(text, pathOf(node, "connection"), { type: "geojson", info: [{ server: this.name }] });
      text = set(text, pathOf(node, "fenceID"), this.#keys.id);
      text = set(text, pathOf(node, "fenceName"), this.#keys.name);
    }
    const attribute = pathOf(node, "radiusAttribute");
    const hasCircles = this.fences.some(({ geometry, radius }) => geometry?.type === "Point" && radius > 0);
    if (hasCircles) text = set(text, attribute, this.#keys.radius);
    else if (this.version === null || !this.text.includes(`"${this.#keys.radius}"`)) text = remove(text, attribute);
    draft.edit({ text });
    draft.analyse();
  }
}
