// Takes the clock and all shared state away from the built-in objects. Runs once, before any script.
(function (global, random, seal) {
  'use strict';

  function noClock() {
    throw new Error('a script cannot read the clock, as a replay would differ; use a time of the record');
  }

  const RealDate = Date;
  global.Date = function Date(...parts) {
    return this instanceof RealDate && parts.length > 0 ? Reflect.construct(RealDate, parts) : noClock();
  };
  Object.assign(global.Date, {prototype: RealDate.prototype, parse: RealDate.parse, UTC: RealDate.UTC, now: noClock});
  RealDate.prototype.constructor = global.Date;
  Math.random = random;

  // These keep something that sealing does not reach, or are no part of JavaScript.
  delete RegExp.prototype.compile;
  delete Symbol.for;
  for (let name of ['Continuation', 'Script', 'With', 'Call', 'JavaException', 'Proxy', 'eval']) {
    delete global[name];
  }

  // The seal binds strict code alone, so no other may be made.
  const generator = function* () {};
  global.Function = Object.assign(function () {
    throw new TypeError('a script cannot make a function from text');
  }, {prototype: Function.prototype});
  [Function.prototype, Object.getPrototypeOf(generator)]
    .forEach(prototype => Object.defineProperty(prototype, 'constructor', {value: Function}));

  const locked = new Set();

  // Rhino's seal stops assignments, but not these functions.
  function guard(owner, name, targetOf) {
    const real = owner[name];
    owner[name] = function (...parts) {
      if (locked.has(targetOf(this, parts))) {
        throw new TypeError('built-in objects cannot be changed');
      }
      return real.apply(this, parts);
    };
  }
  const first = (self, parts) => parts[0];
  ['assign', 'defineProperty', 'defineProperties', 'freeze', 'seal'].forEach(name => guard(Object, name, first));
  ['defineProperty', 'deleteProperty'].forEach(name => guard(Reflect, name, first));
  guard(Reflect, 'set', (self, parts) => parts[parts.length > 3 ? 3 : 0]);
  Object.getOwnPropertyNames(RealDate.prototype)
    .filter(name => name.startsWith('set'))
    .forEach(name => guard(RealDate.prototype, name, self => self));

  function lock(value) {
    if (Object(value) !== value || locked.has(value)) {
      return;
    }
    locked.add(value);
    for (let key of Reflect.ownKeys(value)) {
      try {
        // Rhino makes some objects at their first use.
        lock(value[key]);
      } catch (getterNeedsAnInstance) {}
      let property = Object.getOwnPropertyDescriptor(value, key);
      if (property) {
        [property.value, property.get, property.set].forEach(lock);
      }
    }
    lock(Object.getPrototypeOf(value));
    seal(Object.preventExtensions(value));
  }

  // The prototypes of iterators have no name, and are found through one of each.
  [global, generator, generator(), [].keys(), ''[Symbol.iterator](), new Map().keys(), new Set().keys(), ''.matchAll(/a/g)]
    .forEach(lock);
})
